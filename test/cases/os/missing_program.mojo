# test: run
# engines: native
# Under qemu, a child cannot tell `posix_spawn` that it has failed.
# not on: aarch64
from std.os.process import Process


def main():
    try:
        _ = Process.run("kiln-no-such-program", [])
    except error:
        print(error)  # out: Failed to execute kiln-no-such-program: No such file or directory

# test: run
# engines: native
from std.os import Pipe, Process, getuid, setenv
from std.pwd import getpwnam, getpwuid
from std.subprocess import run


def main() raises:
    print(run("echo one; echo two").replace("\n", "+"))  # out: one+two
    print(run("head -c 10000 /dev/zero | tr '\\0' x").byte_length())  # out: 10000
    print(run("echo 0; exit 1"))  # out: 0
    for command in ["kiln-no-such-program 2>/dev/null", "/ 2>/dev/null", "echo half; kill -9 $$", "printf '\\377'"]:
        try:
            print(run(command))
        except error:
            print(error)
    # out: Failed to run 'kiln-no-such-program 2>/dev/null': command not found
    # out: Failed to run '/ 2>/dev/null': not executable
    # out: Failed to run 'echo half; kill -9 $$': it was ended by signal 9
    # out: Cannot construct a String from invalid UTF-8 data at byte 0

    _ = setenv("KILN_STATUS", "7")
    var child = Process.run("sh", ["-c", "exit $KILN_STATUS"])
    print(child.wait().exit_code.value(), child.kill())  # out: 7 False
    var sleeper = Process.run("sleep", ["30"])
    print(sleeper.poll().has_exited(), sleeper.kill(), sleeper.wait().term_signal.value())  # out: False True 9

    var pipe = Pipe()
    pipe.write_bytes("abc".as_bytes())
    pipe.set_input_only()
    var room = List[Byte](length=8, fill=0)
    print(pipe.read_bytes(room), pipe.read_bytes(room), room[2])  # out: 3 0 99

    print(getpwuid(0).pw_name, getpwnam("root").pw_uid)  # out: root 0

# test: run
# out: 1


def show[n: Int]():
    print(n)


def main():
    comptime
    for i in range(2):
        comptime
        if i > 0:
            show[i]()

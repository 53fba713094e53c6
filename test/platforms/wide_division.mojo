# test: run
@no_inline
def show[dtype: DType](n: Scalar[dtype], by: Scalar[dtype]):
    print(n / 4, n / -4, n // -4, n % -4, n / by, n % by)


def main():
    show(Int128(-1001), 7)  # out: -250 250 250 -1 -143 0
    show(Int256(-1003), -7)  # out: -250 250 250 -3 143 -2
    show(Int256(1003), -7)  # out: 250 -250 -251 -1 -143 -5

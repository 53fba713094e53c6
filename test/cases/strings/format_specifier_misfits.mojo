# test: build


def in_a_template():
    print(t"{1.5:d}")  # error: the value is not an integer


def in_a_literal():
    print("{} {:.2f}".format(1, "text"))  # error: the value is not a number


def malformed():
    print(t"{1:5.x}")  # error: '5.x' is not a format specifier


def main():
    in_a_template()
    in_a_literal()
    malformed()

"""Compile-time code. Compare the three stages beside the output."""


def primes_below(limit: Int) -> List[Int]:
    var found = List[Int]()
    for n in range(2, limit):
        if all([n % prime != 0 for prime in found]):
            found.append(n)
    return found^


def power[exponent: Int](base: Int) -> Int:
    """Each instance is left with only its multiplications."""
    comptime if exponent == 0:
        return 1
    elif exponent % 2 == 0:
        return power[exponent // 2](base * base)
    else:
        return base * power[exponent - 1](base)


def main():
    comptime count = len(primes_below(100))
    print("there are", count, "primes below 100")
    print("3 to the 5th is", power[5](3))

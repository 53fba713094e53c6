# test: check
# flags: --strict
# The result is `None` unless it is stated.

def main():
    _ = lambda (n: Int): print(n)
    _ = lambda (n: Int) -> Int: n
    _ = lambda (n: Int): n  # error: this lambda declares no result

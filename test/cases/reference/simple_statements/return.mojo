# test: check
# flags: --strict
# What is returned has the function's result type, on every path.

def early(stop: Bool):
    if stop:
        return
    print("on")

def without_value() -> Int:
    return  # error: 'without_value' must return a value of type 'Int'

def with_value():
    return 1  # error: 'with_value' declares no result

def partly(flag: Bool) -> Int:  # error: 'partly' must return a value of type 'Int' on every path
    if flag:
        return 1

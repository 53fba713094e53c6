# test: check
@fieldwise_init
struct Timeout(Copyable):
    var seconds: Int

@fieldwise_init
struct Refused(Copyable, Writable):
    var port: Int

def wait() raises Timeout: raise Timeout(1)
def dial() raises Refused: raise Refused(80)
def plain() raises: raise "text"
def cannot() raises Never: pass

def not_declared():
    plain()  # error: 'plain' may raise, but nothing here handles that
    cannot()
    raise Error("x")  # error: cannot raise here

def wrong_type() raises Timeout:
    dial()  # error: this raises 'Refused', but errors here have the type 'Timeout'
    plain()  # error: this raises 'Error'
    raise "text"  # error: errors here have the type 'Timeout'

def only_printable_errors_convert() raises:
    dial()
    wait()  # error: this raises 'Timeout', but errors here have the type 'Error'

def first_decides():
    try:
        wait()
        dial()  # error: errors here have the type 'Timeout'
    except e:
        print(e.port)  # error: 'Timeout' has no member 'port'
    print(e)  # error: use of unknown name 'e'

def uncovered_blocks():
    try:
        plain()
    except:
        plain()  # error: nothing here handles that
    else:
        plain()  # error: nothing here handles that

def finally_does_not_catch():
    try:  # error: cannot raise here
        plain()
    finally:
        pass

def nothing_to_raise_again() raises:
    raise  # error: a bare 'raise' can stand only in an 'except' block

def maybe_unset():
    var n: Int
    try:
        plain()
        n = 1
    except:
        pass
    print(n)  # error: 'n' is used here, but not every path

def returns_after_all() -> Never:  # error: 'returns_after_all'
    pass

def not_a_manager():
    with Timeout(1):  # error: 'Timeout' has no '__enter__'
        pass

def pointer_may_not_raise():
    var f: def() thin = plain  # error: cannot convert

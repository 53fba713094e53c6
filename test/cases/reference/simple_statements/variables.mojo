# test: check
# flags: --strict
# A variable has a type or a value, and is set before it is read.

def declared():
    var inferred = 1
    var both: Float32 = 1
    var later: Int
    later = inferred
    print(later, both)

def unset():
    var later: Int
    print(later)  # error: 'later' is used here, but not every path has given it a value

def mismatched():
    var count: Int = "one"  # error: cannot convert the literal "one" to 'Int'

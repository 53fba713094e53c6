"""What `javascript.mjs` calls."""


@export
def add(a: Float64, b: Float64) -> Float64:
    return a + b


@export
def shout(text: String) -> String:
    return text.upper()

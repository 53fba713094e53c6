def area(side: Int) -> Int:
    return side * side

"""Mathematical constants, as literals, so that each is rounded once to the type it is used as."""

comptime pi = 3.14159265358979323846264338327950288419716939937510
"""The ratio of a circle's circumference to its diameter."""
comptime tau = 2 * pi
"""Twice `pi`: a full turn in radians."""
comptime e = 2.71828182845904523536028747135266249775724709369996
"""The base of the natural logarithm."""
comptime log2e = 1.44269504088896340735992468100189213742664595415299
"""The base-2 logarithm of `e`."""

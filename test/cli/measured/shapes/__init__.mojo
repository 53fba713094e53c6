from .stack import Stack, largest

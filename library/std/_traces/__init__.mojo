"""What tells where a program was when it failed. All of it that a fault runs needs no heap."""

"""Layouts. A layout says where each element of a tensor lies."""

from layout import Layout, print_layout


def main():
    print("Rows lie together:")
    print_layout(Layout.row_major(3, 4))
    print("Columns lie together:")
    print_layout(Layout.col_major(3, 4))

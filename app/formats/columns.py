"""Columns by letter, as a spreadsheet and the board both name them."""

from string import ascii_uppercase


def column_name(x: int) -> str:
    """openpyxl has this too, but is slow to load."""
    higher, letter = divmod(x, len(ascii_uppercase))
    return (column_name(higher - 1) if higher else "") + ascii_uppercase[letter]

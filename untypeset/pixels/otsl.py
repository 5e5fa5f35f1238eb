"""Read a table in OTSL, the model's notation: one tag for each square of the grid, row by row."""

import re
from typing import NamedTuple

from untypeset.document import Cell, Place, Table
from untypeset.pixels.prose import spans_of

_SQUARE = re.compile(r"<(fcel|ecel|ched|rhed|srow|lcel|ucel|xcel)>")
# These squares belong to the cell on their left, above them, or both.
LEFT, UP, BOTH = "lcel", "ucel", "xcel"


class _Square(NamedTuple):
    tag: str
    text: str = ""


def read_table(otsl: str, place: Place) -> Table | None:
    """Short rows are filled out, and a square that continues no cell is a cell itself, so the grid is always whole."""
    grid = [squares for row in otsl.split("<nl>") if (squares := _squares(row))]
    if not any(square.text.strip() for row in grid for square in row):
        return None
    width = max(map(len, grid))
    grid = [row + [_Square("ecel")] * (width - len(row)) for row in grid]
    taken: set[tuple[int, int]] = set()
    rows = tuple(
        tuple(_cell(grid, row, column, taken, place) for column in range(width) if (row, column) not in taken)
        for row in range(len(grid))
    )
    headed = [any(square.tag == "ched" for square in row) for row in grid]
    return Table(rows, header_rows=headed.index(False) if False in headed else 1)


def _squares(row: str) -> list[_Square]:
    before, *parts = _SQUARE.split(row)
    squares = [_Square(tag, text) for tag, text in zip(parts[::2], parts[1::2], strict=True)]
    # Text is kept wherever the model put it.
    squares = [
        _Square("fcel", text) if tag in (LEFT, UP, BOTH) and text.strip() else _Square(tag, text)
        for tag, text in squares
    ]
    return [_Square("fcel", before), *squares] if before.strip() else squares


def _cell(grid: list[list[_Square]], top: int, left: int, taken: set[tuple[int, int]], place: Place) -> Cell:
    right, bottom = left + 1, top + 1
    while right < len(grid[top]) and grid[top][right].tag == LEFT and (top, right) not in taken:
        right += 1
    while bottom < len(grid) and grid[bottom][left].tag == UP:
        if any(square.tag not in (LEFT, UP, BOTH) for square in grid[bottom][left:right]):
            break
        bottom += 1
    taken.update((row, column) for row in range(top, bottom) for column in range(left, right))
    return Cell(spans_of(grid[top][left].text, place), columns=right - left, rows=bottom - top)

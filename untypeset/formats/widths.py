"""Share the page's width among the columns of a table that would not fit. LaTeX breaks no cell's line unasked."""

import re
from typing import Any

from untypeset.formats.markup import placed_cells
from untypeset.formats.tree import Nodes, change_nodes, node, text_of

# What a line of the page holds, and what the space between two columns takes of it.
LINE_CHARACTERS = 90
GAP_CHARACTERS = 3


def fitted_table(table: list[Any]) -> Nodes:
    attributes, caption, columns, *sections = table
    whole, least = _needs(table)
    room = LINE_CHARACTERS - GAP_CHARACTERS * len(columns)
    if sum(whole) > room:
        share = max(room - sum(least), 0) / max(sum(whole) - sum(least), 1)
        widths = [low + share * (high - low) for low, high in zip(least, whole, strict=True)]
        columns = [[old[0], node("ColWidth", width / sum(widths))] for old, width in zip(columns, widths, strict=True)]
    return [node("Table", [attributes, caption, columns, *sections])]


def crowding(table: list[Any]) -> float:
    """How many lines' width the table takes at its narrowest."""
    least = _needs(table)[1]
    return (sum(least) + GAP_CHARACTERS * len(least)) / LINE_CHARACTERS


def table_cells(table: list[Any]) -> list[tuple[int, list[Any]]]:
    _, _, _, head, bodies, _ = table
    return placed_cells(head[1] + [row for body in bodies for row in body[3]])


def _needs(table: list[Any]) -> tuple[list[int], list[int]]:
    """For each column, its longest cell and its longest word, in characters."""
    whole, least = [1] * len(table[2]), [1] * len(table[2])
    for column, cell in table_cells(table):
        if cell[3] == 1:
            text = text_of(change_nodes(cell[4], Math=_as_word))
            whole[column] = max(whole[column], len(text))
            least[column] = max([least[column], *map(len, text.split())])
    return whole, least


def _as_word(math: list[Any]) -> Nodes:
    """About as long as the formula is wide."""
    return [node("Str", re.sub(r"[\s{}^_]", "", re.sub(r"\\[A-Za-z]+", "x", math[1])))]

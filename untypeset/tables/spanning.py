"""Cells that take more than one line, row or column."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from untypeset.geometry import around
from untypeset.layout.line import Line
from untypeset.pdf.ink import Rule

# Two rows are at least this far apart; a line that is closer is centred beside them.
MIN_ROW_STEP_EM = 0.88
CENTRED_EM = 0.35


@dataclass(slots=True, eq=False)
class GridCell:
    chunks: list[Line]
    first: int  # column
    last: int
    rows: int = 1

    def shares_column(self, other: "GridCell") -> bool:
        return self.first <= other.last and other.first <= self.last

    @property
    def middle(self) -> float:
        return (self.chunks[0].baseline + self.chunks[-1].baseline) / 2


@dataclass(slots=True, eq=False)
class GridRow:
    cells: list[GridCell]
    baseline: float
    rules_above: list[Rule] = field(default_factory=list)

    def under(self, cell: GridCell) -> GridCell | None:
        return next((own for own in self.cells if own.shares_column(cell)), None)

    def ruled_over(self, cell: GridCell, edges: Sequence[float]) -> bool:
        middle = (edges[cell.first] + edges[cell.last + 1]) / 2
        return any(rule.x0 < middle < rule.x1 for rule in self.rules_above)

    def take(self, cells: list[GridCell]) -> None:
        for cell in cells:
            sharing = [own for own in self.cells if own.shares_column(cell)]
            self.cells = [own for own in self.cells if own not in sharing]
            group = [*sharing, cell]
            chunks = [chunk for part in group for chunk in part.chunks]
            self.cells.append(GridCell(chunks, min(c.first for c in group), max(c.last for c in group)))
        self.cells.sort(key=lambda cell: cell.first)


def merge_rows(rows: list[GridRow], edges: Sequence[float], em: float) -> list[GridRow]:
    """From one row for each baseline to the rows that the author wrote."""
    rows = _with_lines_joined(_without_half_rows(rows, em), edges, em)
    for index, row in enumerate(rows):
        for cell in list(row.cells):
            if cell.rows == 1:
                _span_rows(rows, index, cell, edges, em)
    return [row for row in rows if row.cells] if all(c.rows == 1 for row in rows for c in row.cells) else rows


def _without_half_rows(rows: list[GridRow], em: float) -> list[GridRow]:
    """A cell that is centred beside two lines has a baseline between theirs."""
    kept: list[GridRow] = []
    index = 0
    while index < len(rows):
        row, above = rows[index], kept[-1] if kept else None
        below = rows[index + 1] if index + 1 < len(rows) else None
        index += 1
        if above is None or any(map(above.under, row.cells)) or row.baseline - above.baseline > _half_step(rows, em):
            kept.append(row)
            continue
        wraps = (
            below
            and not below.rules_above
            and not row.rules_above
            and len(row.cells) >= max(len(above.cells), len(below.cells), 2)
        )
        above.take(row.cells)
        if below:
            below.rules_above += row.rules_above
        if (
            below
            and wraps
            and below.baseline - row.baseline < _half_step(rows, em)
            and not any(map(row.under, below.cells))
        ):
            above.take(below.cells)
            above.baseline = row.baseline
            index += 1
    return kept


def _half_step(rows: list[GridRow], em: float) -> float:
    steps = sorted(b.baseline - a.baseline for a, b in pairwise(rows) if any(map(a.under, b.cells)))
    return max(MIN_ROW_STEP_EM * em, 0.72 * steps[len(steps) // 4]) if steps else MIN_ROW_STEP_EM * em


def _with_lines_joined(rows: list[GridRow], edges: Sequence[float], em: float) -> list[GridRow]:
    ruled = sum(bool(row.rules_above) for row in rows)
    widths = [
        max((c.chunks[-1].x1 for row in rows for c in row.cells if c.last == i), default=0.0)
        for i in range(len(edges) - 1)
    ]
    joined = rows[:1]
    for before, row in pairwise(rows):
        above = joined[-1]
        close = not row.rules_above and row.baseline - before.baseline < 1.75 * em
        if close and _carries_on(above, row, widths, every_row_ruled=ruled >= 3):
            above.take(row.cells)
        else:
            joined.append(row)
    return joined


def _carries_on(above: GridRow, row: GridRow, right_edges: list[float], every_row_ruled: bool) -> bool:
    """Whether each cell of a line is the rest of the cell over it."""
    pairs = [(above.under(cell), cell) for cell in row.cells]
    wrapped = []
    for upper, cell in pairs:
        if upper is None:
            return False
        last, first = upper.chunks[-1], cell.chunks[0]
        word = first.width * len(first.text.partition(" ")[0]) / max(len(first.text), 1)
        full = last.x1 + word + 0.3 * last.size > right_edges[upper.last] - 1
        mid_phrase = (first.text[:1].islower() and not first.math) or first.text[:1] == "(" or last.text[-1:] in ",-&/"
        wordy = last.prose >= 3 and (" " in last.text or last.text.endswith("-") or len(row.cells) < len(above.cells))
        wrapped.append(full and wordy and (mid_phrase or ((every_row_ruled or last.prose > 25) and first.prose >= 3)))
    fewer = len(row.cells) < len(above.cells)
    if fewer:
        return all(wrapped) and (
            row.cells[0].first == 0
            or len(row.cells) < len(above.cells) - 1
            or every_row_ruled
            or all(u and u.chunks[-1].prose > 12 for u, _ in pairs)
        )
    return all(wrapped) and all(
        upper and upper.chunks[-1].text[:1].isupper() and cell.chunks[0].text[:1].islower() for upper, cell in pairs
    )


def _span_rows(rows: list[GridRow], index: int, cell: GridCell, edges: Sequence[float], em: float) -> None:
    """A cell spans the empty ones over and under it if it is centred on them, or if the rules leave it out."""
    top = bottom = index
    while top > 0 and _is_free(rows, top - 1, cell) and not rows[top].ruled_over(cell, edges):
        top -= 1
    while bottom + 1 < len(rows) and _is_free(rows, bottom + 1, cell) and not rows[bottom + 1].ruled_over(cell, edges):
        bottom += 1
    if top == bottom:
        return
    boxed = (top == 0 or rows[top].ruled_over(cell, edges)) and (
        bottom + 1 == len(rows) or rows[bottom + 1].ruled_over(cell, edges)
    )
    left_out = any(row.rules_above for row in rows[top + 1 : bottom + 1])
    centred = [
        (last - first, first, last)
        for first in range(top, index + 1)
        for last in range(max(index, first + 1), bottom + 1)
        if first < index or cell.middle > rows[index].baseline + CENTRED_EM * em
        if abs((rows[first].baseline + rows[last].baseline) / 2 - cell.middle) < CENTRED_EM * em
    ][-200:]
    leads = cell.first == 0 or cell.middle > rows[index].baseline + CENTRED_EM * em or rows[index].cells[0] is cell
    if boxed and (left_out or (leads and (top < index < bottom or centred))):
        first, last = top, bottom
    elif centred and leads:
        _, first, last = max(centred)
    else:
        return
    rows[index].cells.remove(cell)
    rows[first].cells = sorted([*rows[first].cells, cell], key=lambda own: own.first)
    cell.rows = last - first + 1


def _is_free(rows: list[GridRow], index: int, cell: GridCell) -> bool:
    """Whether no cell of that row, or reaching down into it, is in the same columns."""
    for start in range(index, -1, -1):
        if (other := rows[start].under(cell)) and other is not cell:
            return start + other.rows <= index
    return True


def widen_headers(rows: list[GridRow], edges: Sequence[float], walls: Sequence[Rule], header_rows: int) -> None:
    """A heading spans the empty cells beside it that its rule underlines, or that it is centred on."""
    columns = len(edges) - 1
    extents = [
        around(own)
        if (own := [k for row in rows for c in row.cells if c.first == c.last == i for k in c.chunks])
        else None
        for i in range(columns)
    ]
    for index, row in enumerate(rows):
        if not (index < header_rows - 1 or len(row.cells) == 1 or any(c.first < c.last for c in row.cells)):
            continue
        for cell in row.cells:
            if cell.rows > 1:
                continue
            box = around(cell.chunks)
            parting = [wall.x0 for wall in walls if wall.y0 < row.baseline - 1 < wall.y1]
            first, last = cell.first, cell.last
            while (
                first > 0
                and _is_free(rows, index, GridCell([], first - 1, first - 1))
                and not _walled(parting, edges[first])
            ):
                first -= 1
            while (
                last + 1 < columns
                and _is_free(rows, index, GridCell([], last + 1, last + 1))
                and not _walled(parting, edges[last + 1])
            ):
                last += 1
            under = [
                r
                for r in (rows[index + 1].rules_above if index + 1 < len(rows) else [])
                if r.x0 < box.x0 + 1 and box.x1 - 1 < r.x1
            ]
            options = []
            for start in range(first, cell.first + 1):
                for end in range(cell.last, last + 1):
                    left, right = extents[start], extents[end]
                    if left and right:
                        miss = abs(left.x0 + right.x1 - box.x0 - box.x1) / 2
                        fits_rule = any(
                            abs(r.x0 - left.x0) + abs(r.x1 - right.x1) < 2 * cell.chunks[0].size for r in under
                        )
                        if miss < 0.7 * cell.chunks[0].size or (fits_rule and end - start + 1 < columns):
                            options.append((fits_rule and end - start + 1 < columns, end - start, start, end))
            if options:
                _, _, cell.first, cell.last = max(options)


def _walled(walls: list[float], edge: float) -> bool:
    return any(abs(wall - edge) < 3 for wall in walls)

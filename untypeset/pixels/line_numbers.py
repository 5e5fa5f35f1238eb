"""Line numbers in a margin. The model counts them out instead of reading the page, so they are painted over."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from untypeset.geometry import Box
from untypeset.pixels.doctags import Element
from untypeset.pixels.sheet import EM_PIXELS, Sheet, runs

# So many bare numbers in a row, each one more than the last, send us looking for a column of them.
COUNT = 3
LEAST_NUMBERED_LINES = 10
WIDEST_NUMBER_EM = 2.5
LEAST_GUTTER_EM = 0.4
LEAST_LEADING_EM = 0.15
# A column of pixels with fewer edges than this holds only dust, or a running head.
LEAST_EDGES = 30


def counted(elements: list[Element], least: int = LEAST_NUMBERED_LINES) -> list[Element]:
    """Those that are part of a count of at least so many."""
    numbers, found = [_number(element) for element in elements], set[int]()
    for start, first in enumerate(numbers):
        if first is not None and numbers[start : start + least] == list(range(first, first + least)):
            found.update(range(start, start + least))
    return [elements[at] for at in sorted(found)]


def is_counting(elements: list[Element]) -> bool:
    return bool(counted(elements[-COUNT:], COUNT))


def _number(element: Element) -> int | None:
    return int(element.text) if element.tag == "text" and re.fullmatch(r" ?[0-9]{1,5} ?", element.text) else None


def margin_marks(sheet: Sheet) -> list[Box]:
    """The marks in a narrow column of their own at either side of the print."""
    ys, xs = np.nonzero(sheet.print)
    columns = runs(np.bincount(xs) >= LEAST_EDGES, LEAST_GUTTER_EM * EM_PIXELS)
    marks: list[Box] = []
    for left, right in (columns[0], columns[-1]) if len(columns) > 1 else ():
        if right - left <= WIDEST_NUMBER_EM * EM_PIXELS:
            found = list(_marks(sheet, xs, ys, np.maximum(left - xs, xs - right)))
            marks += found if len(found) >= LEAST_NUMBERED_LINES else []
    return marks


def _marks(sheet: Sheet, xs: NDArray[np.intp], ys: NDArray[np.intp], distances: NDArray[np.intp]) -> Iterator[Box]:
    """`distances` are each edge pixel's from the column. A wide mark is a word that reaches into it."""
    near = distances < LEAST_GUTTER_EM * EM_PIXELS
    xs, ys = xs[near], ys[near]
    for top, bottom in runs(np.bincount(ys) > 0, LEAST_LEADING_EM * EM_PIXELS):
        across = xs[(top <= ys) & (ys < bottom)]
        if np.ptp(across) <= WIDEST_NUMBER_EM * EM_PIXELS:
            yield sheet.fractions(across.min(), top, across.max(), bottom)

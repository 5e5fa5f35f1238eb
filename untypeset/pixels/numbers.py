"""Find equation numbers in the image. The model leaves most of them out, but reads one that it is pointed to."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from untypeset.geometry import Box, around, overlap_across, overlap_down
from untypeset.pixels.doctags import Element, Number
from untypeset.pixels.sheet import EM_PIXELS, Sheet, runs

EQUATION_NUMBER = re.compile(r"\(\s*((?:[A-Z]{1,4}\s?[.-]?\s?)?[0-9]{1,3}(?:\s?[.-]\s?[0-9]{1,3}){0,3}\s?[a-z']?)\s*\)")

LEAST_GAP_EM = 0.7
WIDTH_EM = (0.8, 5.0)
HEIGHT_EM = (0.55, 1.7)
# A number stands at the edge of its column, give or take the skew of a scan.
EDGE_SLACK_EM = 2.25
MARGIN_EM = 0.75
NARROWEST_COLUMN_EM = 8
LEAST_LEADING_EM = 0.15
# Specks of dust have fewer edge pixels than this in a row or column.
LEAST_EDGES = 2


def number_in(text: str) -> str | None:
    """The number, if the text is one in parentheses and nothing else."""
    match = EQUATION_NUMBER.fullmatch(text.strip())
    return match and "".join(match[1].split())


def with_numbers_joined(elements: list[Element]) -> list[Element]:
    """Where the model did write a number, as an element of its own, it moves to the formula that is level with it."""
    formulas = [
        (element, box) for element in elements if element.tag == "formula" and (box := element.box) and box.area
    ]
    kept = []
    for element in elements:
        box, number = element.box, element.tag in ("text", "formula") and number_in(element.text)
        level = [
            pair for pair in formulas if box and number and _is_level(box, pair[1]) and not number_in(pair[0].text)
        ]
        if box and number and level:
            nearest, _ = max(level, key=lambda pair: overlap_across(box, pair[1]))
            nearest.numbers.append(Number(number, box, element.probability))
        else:
            kept.append(element)
    return kept


def _is_level(number: Box, formula: Box) -> bool:
    return overlap_down(number, formula) > number.height / 2


def unread_marks(elements: list[Element], sheet: Sheet) -> Iterator[tuple[Element, Box]]:
    """For each formula with no number, the small lone marks level with it at the edges of its column."""
    unread = sheet.print_outside(box for element in elements if element.tag != "formula" and (box := element.box))
    boxes = [box for element in elements if element.tag in ("text", "formula") and (box := element.box)]
    for element in elements:
        if element.tag == "formula" and not element.numbers and (box := element.box) and box.area:
            left, top, right, bottom = sheet.pixels(_across_column(box, boxes, EM_PIXELS / sheet.image.width))
            for x0, y0, x1, y1 in list(_marks_at_edges(unread[top:bottom, left:right], EM_PIXELS)):
                # Two formulas' boxes may overlap, and a number belongs to one.
                unread[top + y0 : top + y1, left + x0 : left + x1] = False
                yield element, sheet.fractions(left + x0, top + y0, left + x1, top + y1)


def _across_column(formula: Box, boxes: list[Box], em: float) -> Box:
    """The formula's band, as wide as what stands above and below it without reaching into another column."""
    beside = [box for box in boxes if overlap_down(box, formula) > 0 > overlap_across(box, formula)]
    other_columns = [box for box in beside if box.width > NARROWEST_COLUMN_EM * em]
    stacked = (box for box in boxes if overlap_across(box, formula) > 0)
    column = around(
        box for box in stacked if all(overlap_across(box, other) < other.width / 2 for other in other_columns)
    )
    return Box(column.x0 - MARGIN_EM * em, formula.y0, column.x1 + MARGIN_EM * em, formula.y1)


def _marks_at_edges(band: NDArray[np.bool_], em: float) -> Iterator[tuple[int, int, int, int]]:
    reach = round((WIDTH_EM[1] + LEAST_GAP_EM + EDGE_SLACK_EM) * em)
    width = band.shape[1]
    if width < 2 * reach:
        return
    for start, outermost in ((0, 0), (width - reach, -1)):
        strip = band[:, start : start + reach]
        for top, bottom in runs(strip.sum(1) >= LEAST_EDGES, LEAST_LEADING_EM * em):
            marks = runs(strip[top:bottom].sum(0) >= LEAST_EDGES, LEAST_GAP_EM * em)
            if not marks:
                continue
            left, right = marks[outermost]
            rows = np.flatnonzero(strip[top:bottom, left:right].sum(1) >= LEAST_EDGES)
            at_edge = min(start + left, width - start - right) < EDGE_SLACK_EM * em
            if at_edge and len(rows) and _sized_like_a_number((right - left) / em, np.ptp(rows) / em):
                yield start + left, top + int(rows[0]), start + right, top + int(rows[-1]) + 1


def _sized_like_a_number(width_em: float, height_em: float) -> bool:
    return WIDTH_EM[0] <= width_em <= WIDTH_EM[1] and HEIGHT_EM[0] <= height_em <= HEIGHT_EM[1]

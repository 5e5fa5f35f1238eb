"""Find a scan's running head and foot from the page alone, since no two scanned pages lie quite alike."""

import re

from untypeset.layout.furniture import IMPRINT
from untypeset.layout.line import Line
from untypeset.layout.notes import note_mark
from untypeset.layout.running import RunningLines
from untypeset.layout.sheet import Sheet
from untypeset.numbering import CAPTION_LABEL, COMMON_SECTIONS, SECTION_NUMBER
from untypeset.pixels.ocr.ink import BODY_POINTS

SAME_LINE_EM = 0.6
# From its baseline to the body's, a running line is more than a blank line away.
LEAST_STEP_EM = 1.9
LEAST_NUMBER_GAP_EM = 1.5
# The text of a page seldom comes within this share of its top or bottom.
EDGE_SHARE = 0.09

_DATED = re.compile(r"(?i)\bvol(?:\.|ume) ?\d.*\b(?:19|20)\d\d\b")
_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d{1,4}(?:[:–-]\d{1,3}| of \d{1,4})?")


def running_lines(sheet: Sheet) -> RunningLines:
    page, offsets = sheet.ink.box, []
    for edge in (page.y0, page.y1):
        fragments = sorted(sheet.fragments, key=lambda fragment: abs(fragment.baseline - edge))
        steps = [abs(fragment.baseline - fragments[0].baseline) / BODY_POINTS for fragment in fragments]
        line = sorted((f for f, step in zip(fragments, steps, strict=True) if step < SAME_LINE_EM), key=lambda f: f.x0)
        offset = max(line, key=lambda fragment: fragment.width).baseline - edge
        apart = len(line) < len(steps) and steps[len(line)] > LEAST_STEP_EM
        if apart and _runs(line, abs(offset) < EDGE_SHARE * page.height):
            offsets.append(offset)
    return RunningLines(tuple(offsets))


def _runs(line: list[Line], at_edge: bool) -> bool:
    text = " ".join(fragment.text for fragment in line)
    if len(line) > 1:
        ends = ((line[0], line[1].x0 - line[0].x1), (line[-1], line[-1].x0 - line[-2].x1))
        if any(_PAGE_NUMBER.fullmatch(end.text) and gap > LEAST_NUMBER_GAP_EM * BODY_POINTS for end, gap in ends):
            return True
    is_text = any(pattern.match(text) for pattern in (CAPTION_LABEL, SECTION_NUMBER, COMMON_SECTIONS))
    if is_text or note_mark(line[0]) or text[:1].islower() or any(f.size > BODY_POINTS for f in line):
        return False
    is_formula = sum(fragment.math for fragment in line) > len(text) / 4
    if _DATED.search(text) and all(fragment.size < BODY_POINTS for fragment in line):
        return True
    numbered = bool(re.search(r"\s\d{1,4}$", text))
    return not is_formula and bool(IMPRINT.search(text) or ((at_edge or numbered) and not text.endswith((".", ":"))))

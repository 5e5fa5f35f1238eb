"""Gather lines of prose into paragraphs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from untypeset.layout.line import Line
from untypeset.layout.margins import Margins, same_edge
from untypeset.numbering import CAPTION_LABEL, LIST_MARKER, SECTION_NUMBER
from untypeset.scripts import RIGHT_TO_LEFT, ends_sentence, is_unspaced

SAME_SIZE_SHARE = 0.06
MIN_INDENT_EM = 0.5
WORD_SPACE_EM = 0.3
# A ragged line is short on purpose only if the next word would have fitted with this much to spare.
RAGGED_SLACK_EM = 1.5


def find_paragraphs(lines: Sequence[Line], margins: Margins) -> Iterator[list[Line]]:
    for run in _runs(lines, margins):
        right, justified = _right_edge(run, margins)
        paragraph = [run[0]]
        for index, line in enumerate(run[1:], 1):
            following = run[index + 1] if index + 1 < len(run) else None
            if _starts_paragraph(paragraph, line, following, right, justified, margins):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        yield paragraph


def _runs(lines: Sequence[Line], margins: Margins) -> Iterator[list[Line]]:
    """Lines of one size with nothing but the leading between them."""
    run: list[Line] = []
    for line in lines:
        if run and _parted(run[-1], line, margins):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _parted(upper: Line, lower: Line, margins: Margins) -> bool:
    if abs(upper.size - lower.size) > SAME_SIZE_SHARE * upper.size:
        # A line that is all formula or all code can measure smaller than its paragraph.
        full = upper.x1 + (0 if margins.justified else _first_word_width(lower)) > margins.right - upper.size
        return not (_mid_sentence(upper, lower) and full and not margins.spaced(upper, lower))
    if not margins.spaced(upper, lower):
        return False
    step = lower.baseline - upper.baseline
    if _mid_sentence(upper, lower) and margins.at_right(upper):
        return step > 2.2 * upper.size
    # Titles and headings have a leading of their own.
    return not (_bold(upper) and _bold(lower) and step < 1.45 * upper.size)


def _mid_sentence(upper: Line, lower: Line) -> bool:
    return lower.text[:1].islower() and not ends_sentence(upper.text) and not LIST_MARKER.match(lower.text)


def _right_edge(run: list[Line], margins: Margins) -> tuple[float, bool]:
    """An abstract or a quotation has a narrower measure of its own."""
    right = max(line.x1 for line in run)
    if right > margins.right - run[0].size:
        return margins.right, margins.justified
    flush = [line for line in run if right - line.x1 < 0.2 * line.size]
    if len(flush) >= 2 and flush[0].prose >= 15:
        return right, True
    inset = min(line.x0 for line in run) - margins.left
    return max(right, margins.right - inset), False


def _starts_paragraph(
    paragraph: list[Line], line: Line, following: Line | None, right: float, justified: bool, margins: Margins
) -> bool:
    last, em = paragraph[-1], line.size
    if RIGHT_TO_LEFT.search(last.text):
        return line.text[-1:] in "•◦▪" or last.x0 > margins.left + 4 * em or last.x1 - line.x1 > MIN_INDENT_EM * em
    ended = ends_sentence(last.text)
    room = right - last.x1
    short = room > (0.6 * em if justified and ended else _first_word_width(line) + RAGGED_SLACK_EM * em)
    if _starts_item(paragraph, line, following, ended or short):
        return True
    if (
        _bold(last) != _bold(line)
        and not _shares_weight(last, line)
        and (short or (_bold(last) and len(paragraph) <= 2 and room > em))
    ):
        return True
    if len(paragraph) == 1 and _is_numbered_title(last, line):
        return True
    if _bold(last) and _bold(line) and not ended:
        return bool(SECTION_NUMBER.match(line.text))
    shift = line.x0 - last.x0
    if abs(line.centre - last.centre) < 0.3 * em and abs(shift) > MIN_INDENT_EM * em:
        return (ended and not CAPTION_LABEL.match(paragraph[0].text)) or last.width < 0.5 * line.width
    if short:
        return not (
            _mid_sentence(last, line)
            and room < (0.7 if last.prose > 15 else 0.5) * (right - last.x0)
            and abs(shift) < 3 * em
        )
    if abs(shift) < MIN_INDENT_EM * em:
        # Between two first lines, the third shows whether this one hangs or is indented.
        return len(paragraph) == 1 and ended and following is not None and _continues_elsewhere(line, following, right)
    if len(paragraph) > 1:
        return not _mid_sentence(last, line)
    # The second line of a paragraph starts left of an indented first line, and right of a hanging one.
    return shift > 0 and ended and following is not None and _opens_indented(last, line, following, right)


def _is_numbered_title(line: Line, following: Line) -> bool:
    number, font = SECTION_NUMBER.match(line.text), line.glyphs[-1].symbol.font
    own_font = font is line.glyphs[0].symbol.font and not font.math
    return bool(number and number["dotted"] and own_font) and all(
        g.symbol.font is not font for g in following.glyphs[:20]
    )


def _starts_item(paragraph: list[Line], line: Line, following: Line | None, after_stop: bool) -> bool:
    marker = LIST_MARKER.match(line.text)
    if not marker:
        return False
    if marker["bullet"] and marker["bullet"] not in "-–—∗*·\ufffd":
        return True
    first = LIST_MARKER.match(paragraph[0].text)
    if first and first.lastgroup == marker.lastgroup:
        hangs = len(paragraph) > 1 and paragraph[-1].x0 > paragraph[0].x0 + MIN_INDENT_EM * line.size
        return abs(line.x0 - paragraph[0].x0) < 1.1 * line.size and (not hangs or line.x0 < paragraph[-1].x0 - 1)
    hangs = following is not None and following.x0 > line.x0 + MIN_INDENT_EM * line.size
    return after_stop and not marker["reference"] and (hangs or not same_edge(line.x0, paragraph[-1].x0, line.size))


def _continues_elsewhere(line: Line, following: Line, right: float) -> bool:
    moved = abs(following.x0 - line.x0) > MIN_INDENT_EM * line.size
    return moved and not ends_sentence(line.text) and right - line.x1 < 4 * line.size


def _opens_indented(last: Line, line: Line, following: Line, right: float) -> bool:
    returns = same_edge(following.x0, last.x0, line.size) and right - line.x1 < line.size
    return returns and not ends_sentence(line.text) and not LIST_MARKER.match(last.text)


def _first_word_width(line: Line) -> float:
    if is_unspaced(line.text[:1]):
        return 2 * line.size
    for before, glyph in pairwise(line.glyphs):
        # A formula moves to the next line whole.
        if glyph.x - before.end > 0.15 * line.size and not (before.symbol.math or glyph.symbol.math):
            return before.end - line.x0 + WORD_SPACE_EM * line.size
    return line.width + WORD_SPACE_EM * line.size


def _bold(line: Line) -> bool:
    """Code, formulas and marks in a bold line need not be bold themselves."""
    if not any(glyph.symbol.font.bold for glyph in line.glyphs[:4]):
        return False
    fonts = [g.symbol.font for g in line.glyphs if g.symbol.text.isalpha() and not g.symbol.math]
    return all(font.bold or font.monospace for font in fonts)


def _shares_weight(upper: Line, lower: Line) -> bool:
    """Whether a stretch of bold merely runs over the line break."""
    return upper.glyphs[-1].symbol.font.bold and lower.glyphs[0].symbol.font.bold

"""Grow drawings into figures: with their labels, and with the other panels over the same caption."""

from collections.abc import Sequence
from typing import NamedTuple

from untypeset.fonts.symbol import Font
from untypeset.geometry import Box, Boxed, around, overlap_across, overlap_down
from untypeset.layout.captions import caption_label
from untypeset.layout.drawings import find_drawings
from untypeset.layout.lines import line_of
from untypeset.layout.region import Kind, Region
from untypeset.layout.rows import Row, fragments_in
from untypeset.layout.style import BODY_LETTERS, DocumentStyle
from untypeset.numbering import CAPTION_LABEL, SECTION_NUMBER
from untypeset.pdf.ink import Ink

# Tick labels and axis titles stand this close; text in the size of the body has to stand closer.
LABEL_REACH_EM = 1.3
BODY_SIZE_REACH_EM = 0.5
TITLE_REACH_EM = 0.85
SMALL_SHARE = 0.95
# A paragraph's next line starts within this of the line above.
NEXT_LINE_EM = 1.5
MAX_PANEL_GAP_EM = 7


class _Text(NamedTuple):
    captions: list[Box]  # of figures
    firm: list[Row]  # body text and captions: never in a figure, nor between its panels
    long: list[Row]  # those, and smaller running text


def find_figures(ink: Ink, rows: list[Row], style: DocumentStyle) -> list[Region]:
    if not ink.shapes:
        return []
    text = _running_text(rows, style)
    boxes = find_drawings(ink, rows, text.firm, style)
    if not boxes:
        return []
    long, edges = set(text.long), {round(row.x0) for row in text.firm}
    labels = [(around([row]), row.main.size) for row in rows if row not in long and not _starts_text(row, edges, style)]
    labels += [(run.box_of(around(run.glyphs)), 0.0) for run in ink.slanted if run.glyphs[0].size < 2 * style.size]
    boxes = _merged([_with_labels(box, labels, text.firm, style.size) for box in boxes])
    for caption in text.captions:
        boxes = _gathered(boxes, caption, text, rows, style.size)
    return _regions(_merged(boxes), ink, rows, text, style)


def _starts_text(row: Row, edges: set[int], style: DocumentStyle) -> bool:
    """A short line of prose or of code, which is no label however near it stands."""
    typed = all(fragment.glyphs[-1].symbol.font.monospace for fragment in row.fragments) and len(row.main.glyphs) > 8
    return typed or (round(row.x0) in edges and row.main.size > SMALL_SHARE * style.size and row.prose > 0)


def _running_text(rows: list[Row], style: DocumentStyle) -> _Text:
    captions, firm, long = list[Box](), set[Row](), set[Row]()
    downwards = sorted(rows, key=lambda row: row.main.baseline)
    for index, row in enumerate(downwards):
        size = row.main.size
        if CAPTION_LABEL.match(row.fragments[0].text) and (label := caption_label(line_of(row.fragments), style)):
            paragraph = _paragraph_from(index, downwards)
            firm.update(paragraph)
            captions += [around(paragraph)] if label["figure"] else []
        elif row not in firm and _is_text(row, style):
            (firm if SMALL_SHARE < size / style.size < 1 / SMALL_SHARE or _is_heading(row, style) else long).update(
                _paragraph_from(index, downwards, 2)
            )
    return _Text(captions, [row for row in rows if row in firm], [row for row in rows if row in firm or row in long])


def _is_text(row: Row, style: DocumentStyle) -> bool:
    if row.prose < BODY_LETTERS:
        own_type = row.main.glyphs[-1].symbol.font == style.font and abs(row.main.size - style.size) < 0.05 * style.size
        return (own_type and (row.main.prose >= BODY_LETTERS * 0.6 or row.text[:1] in "•▪◦")) or _is_heading(row, style)
    font = row.main.glyphs[len(row.main.glyphs) // 2].symbol.font
    dense = row.main.prose >= BODY_LETTERS or sum(f.width for f in row.fragments) > 0.75 * (row.x1 - row.x0)
    return (
        dense and row.main.size > 0.65 * style.size and (_same_family(font, style.font) or row.prose > 2 * BODY_LETTERS)
    )


def _same_family(font: Font, body: Font) -> bool:
    return font.math or (font.computer_modern and body.computer_modern) or font.name[:5] == body.name[:5]


def _is_heading(row: Row, style: DocumentStyle) -> bool:
    numbered = row.prose > 4 and row.main.size > SMALL_SHARE * style.size and SECTION_NUMBER.match(row.text)
    return bool(numbered) and len(row.fragments) <= 3 and row.main.glyphs[0].symbol.font.bold


def _paragraph_from(index: int, downwards: list[Row], most: int = 40) -> list[Row]:
    paragraph = [downwards[index]]
    for row in downwards[index + 1 : index + 1 + 6 * most]:
        last = paragraph[-1]
        drop = row.main.baseline - last.main.baseline
        if drop > NEXT_LINE_EM * last.main.size or len(paragraph) >= most:
            break
        same_size = abs(row.main.size - last.main.size) < 0.12 * last.main.size
        if overlap_across(row, last) > (0 if drop > 0.5 * last.main.size else -last.main.size) and (
            same_size or row.fragments[0].math
        ):
            paragraph.append(row)
    return paragraph


def _with_labels(box: Box, labels: list[tuple[Box, float]], firm: list[Row], em: float) -> Box:
    for _ in range(4):
        before = box
        for label, size in labels:
            reach = (LABEL_REACH_EM if size < SMALL_SHARE * em else BODY_SIZE_REACH_EM) * em
            if before.x0 - 0.5 * em < label.x0 and label.x1 < before.x1 + 0.5 * em:
                reach = max(reach, TITLE_REACH_EM * em)
            if overlap_across(before, label) > -reach and overlap_down(before, label) > -reach:
                grown = around([box, label])
                if grown != box and not _intrudes(grown, [box], firm):
                    box = grown
        if box == before:
            break
    return box


def _intrudes(grown: Box, before: Sequence[Box], firm: Sequence[Boxed]) -> bool:
    inner = grown.grown(-1, -1)
    return any(inner.meets(row) and not any(box.meets(row) for box in before) for row in firm)


def _merged(boxes: list[Box]) -> list[Box]:
    merged: list[Box] = []
    for box in boxes:
        while touching := [other for other in merged if box.within(other).area > 0.1 * min(box.area, other.area)]:
            merged = [other for other in merged if other not in touching]
            box = around([box, *touching])
        merged.append(box)
    return merged


def _gathered(boxes: list[Box], caption: Box, text: _Text, rows: list[Row], em: float) -> list[Box]:
    """Join the panels over a caption, and take in whatever stands between them and it."""
    captions = {box: _caption_of(box, text.captions, em) for box in boxes if box.y0 < caption.y0}
    candidates = sorted((box for box in captions if captions[box] in (caption, None)), key=lambda box: -box.y1)
    figure = next((box for box in candidates if captions[box]), None)
    barriers = [row for row in text.firm if not _is_subcaption(row)]
    if figure is None:
        return boxes
    gap = Box(min(figure.x0, caption.x0), figure.y1, max(figure.x1, caption.x1), caption.y0)
    if _intrudes(gap, [figure], barriers):
        return boxes
    panels = [figure]
    # Twice, since a panel may come within reach only once another has joined.
    for box in candidates * 2:
        grown = around([figure, box])
        near = min(overlap_down(box, figure), overlap_across(box, figure) / 2) > -MAX_PANEL_GAP_EM * em
        if box not in panels and near and not _intrudes(grown, [*panels, box], barriers):
            figure = grown
            panels.append(box)
    down_to_caption = Box(figure.x0 - em, figure.y0, figure.x1 + em, caption.y0)
    grown = around([figure, *(row for row in set(rows).difference(barriers) if down_to_caption.holds(row))])
    return [*(box for box in boxes if box not in panels), figure if _intrudes(grown, panels, barriers) else grown]


def _is_subcaption(row: Row) -> bool:
    text = row.fragments[0].text
    return text[:1] == "(" and text[2:3] == ")"


def _caption_of(box: Box, captions: list[Box], em: float) -> Box | None:
    below = [caption for caption in captions if caption.y0 > box.y1 - 2 * em and overlap_across(box, caption) > -3 * em]
    return min(below, key=lambda caption: caption.y0 - 5 * min(overlap_across(box, caption), 0), default=None)


def _regions(boxes: list[Box], ink: Ink, rows: list[Row], text: _Text, style: DocumentStyle) -> list[Region]:
    free_rows = [row for row in rows if not any(caption.holds(row) for caption in text.captions)]
    free_runs = list(ink.slanted)
    regions = []
    for box in boxes:
        loose = box.grown(style.size, 0.3 * style.size)
        own = {row for row in free_rows if box.holds(row) and loose.x0 <= row.x0 and row.x1 <= loose.x1}
        runs = [
            run
            for run in free_runs
            if box.holds(run.box_of(around(run.glyphs))) and run.glyphs[0].size < 2 * style.size
        ]
        fragments = fragments_in(row for row in free_rows if row in own)
        free_rows, free_runs = [r for r in free_rows if r not in own], [r for r in free_runs if r not in runs]
        order = min((shape.order for shape in ink.shapes if box.holds(shape)), default=0)
        regions.append(Region(Kind.FIGURE, *around([box, *own]), order, fragments, slanted=runs))
    return regions

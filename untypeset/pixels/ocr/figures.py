"""Complete the figures that layout found on a scan, where faint strokes are lost and labels pass for formulas."""

from dataclasses import replace

from untypeset.document import Block, Caption, Figure, Formula, Paragraph, Place
from untypeset.formula.display import DIAGRAM
from untypeset.geometry import Box, around, overlap_across, overlap_down
from untypeset.numbering import CAPTION_LABEL
from untypeset.pixels.ocr.ink import BODY_POINTS

MOST_LABEL_CHARACTERS = 60
MARGIN_EM = 0.5
# A formula with no number that is this near to a figure is more likely a part of it.
NEAR_EM = 2.0


def is_picture(block: Block) -> bool:
    """Layout's diagrams are displays that the glyph reader gave up on."""
    return isinstance(block, Figure) and block.doubt != DIAGRAM


def with_whole_figures(blocks: list[Block]) -> list[Block] | None:
    """Each figure takes in the labels between it and its caption. None where a figure seems to have been missed."""
    whole: list[Block] = []
    for block in blocks:
        if isinstance(block, Caption) and (label := CAPTION_LABEL.match(block.text)) and label["figure"]:
            labels = []
            while whole and _is_label(whole[-1]):
                labels.append(whole.pop())
            if not (whole and is_picture(whole[-1])):
                return None
            box = around(map(_box, [whole[-1], *labels])).grown(MARGIN_EM * BODY_POINTS, MARGIN_EM * BODY_POINTS / 2)
            whole[-1] = replace(whole[-1], places=(Place(block.places[0].page, box),))
        whole.append(block)
    figures = [_box(block) for block in whole if is_picture(block)]
    strays = (_box(block) for block in whole if _is_label(block) and not isinstance(block, Paragraph))
    near = (min(overlap_across(a, b), overlap_down(a, b)) > -NEAR_EM * BODY_POINTS for a in strays for b in figures)
    return None if any(near) else whole


def _is_label(block: Block) -> bool:
    if isinstance(block, Formula):
        return not any(line.tag for line in block.lines)
    if isinstance(block, Paragraph):
        return len(block.text) < MOST_LABEL_CHARACTERS and not block.text.endswith((".", ":"))
    return isinstance(block, Figure) and not is_picture(block)


def _box(block: Block) -> Box:
    return block.places[0].box

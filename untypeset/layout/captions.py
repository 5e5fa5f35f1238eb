"""Tell a caption from a sentence that starts with "Figure 3", and keep its lines together."""

import re
from collections.abc import Iterable

from untypeset.layout.line import Line
from untypeset.layout.style import DocumentStyle
from untypeset.numbering import CAPTION_LABEL


def with_captions_whole(paragraphs: Iterable[list[Line]], style: DocumentStyle) -> list[list[Line]]:
    """A centred caption can have its label on a line of its own, and lines of any length under that."""
    whole: list[list[Line]] = []
    for paragraph in paragraphs:
        if whole and _hangs_centred(whole[-1], paragraph[0]) and caption_label(whole[-1][0], style):
            whole[-1] += paragraph
        else:
            whole.append(paragraph)
    return whole


def _hangs_centred(caption: list[Line], line: Line) -> bool:
    em = caption[0].size
    return abs(line.centre - caption[0].centre) < 0.5 * em and line.baseline - caption[-1].baseline < 1.45 * em


def caption_label(line: Line, style: DocumentStyle) -> re.Match[str] | None:
    label = CAPTION_LABEL.match(line.text.lstrip("■▪ "))
    if not label or label["stop"] is not None:
        return label
    rest = label.string[label.end() :].lstrip()
    set_apart = line.glyphs[0].symbol.font.bold or line.size < 0.96 * style.size
    return (
        label
        if rest[:1].isupper() or (set_apart and not rest[:1].islower()) or line.glyphs[0].symbol.font.bold
        else None
    )

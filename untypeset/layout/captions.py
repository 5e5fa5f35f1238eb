"""Tell a caption's first line from a sentence that starts with "Figure 3"."""

import re

from untypeset.layout.line import Line
from untypeset.layout.style import DocumentStyle
from untypeset.numbering import CAPTION_LABEL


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

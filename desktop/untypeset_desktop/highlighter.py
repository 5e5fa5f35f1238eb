"""Colour Markdown, and the LaTeX in it."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from untypeset_desktop.text.formulas import CODE_SPAN, ESCAPE, INLINE_FORMULA
from untypeset_desktop.text.utf16 import to_units
from untypeset_desktop.theme import colours

PROSE, IN_DISPLAY, IN_CODE = -1, 1, 2

_FENCE = re.compile(r"\s*(```|~~~)")
_HEADING = re.compile(r"#{1,6} ")
_INLINE = re.compile(
    "|".join(
        (
            ESCAPE,
            rf"(?P<code>{CODE_SPAN})",
            rf"(?P<formula>\$\$.+?\$\$|{INLINE_FORMULA})",
            r"(?P<faint><!--.*?-->|</?\w+[^<>]*>|^\|[-:| ]+$|\|)",
            r"(?P<link>\[\^[^\]]+\]:?|!?\[[^\[\]]*\]\([^)]*\)|^\s*(?:[-*>]|\d+\.) )",
            r"(?P<bold>\*\*[^*$]+\*\*)",
            r"(?P<italic>\*[^*$\s][^*$]*\*)",
        )
    )
)
_IN_FORMULA = re.compile(r"(?P<command>\\(?:[A-Za-z]+|.))|(?P<faint>[${}&])")


def _format(colour: str, bold: bool = False, italic: bool = False) -> QTextCharFormat:
    result = QTextCharFormat()
    result.setForeground(QColor(colour))
    result.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    result.setFontItalic(italic)
    return result


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        theme = colours()
        self._formats = {
            "heading": _format(theme.accent, bold=True),
            "link": _format(theme.accent),
            "bold": _format(theme.ink, bold=True),
            "italic": _format(theme.ink, italic=True),
            "code": _format(theme.code),
            "faint": _format(theme.faint),
            "formula": _format(theme.formula),
            "command": _format(theme.command),
        }

    def highlightBlock(self, text: str) -> None:
        state = self.previousBlockState()
        is_fence, is_dollars = bool(_FENCE.match(text)), text.strip() == "$$"
        if state == IN_CODE or is_fence:
            self._paint(text, 0, len(text), "code")
            state = PROSE if state == IN_CODE and is_fence else IN_CODE
        elif is_dollars or (state == IN_DISPLAY and text):
            self._paint_formula(text, 0, len(text))
            state = PROSE if state == IN_DISPLAY and is_dollars else IN_DISPLAY
        else:
            self._paint_prose(text)
            state = PROSE
        self.setCurrentBlockState(state)

    def _paint_prose(self, text: str) -> None:
        if _HEADING.match(text):
            self._paint(text, 0, len(text), "heading")
        for match in _INLINE.finditer(text):
            if match.lastgroup == "formula":
                self._paint_formula(text, *match.span())
            elif match.lastgroup:
                self._paint(text, *match.span(), match.lastgroup)

    def _paint_formula(self, text: str, start: int, end: int) -> None:
        self._paint(text, start, end, "formula")
        for match in _IN_FORMULA.finditer(text, start, end):
            self._paint(text, *match.span(), "command" if match["command"] else "faint")

    def _paint(self, text: str, start: int, end: int, name: str) -> None:
        if not text.isascii():
            start, end = to_units(text, start), to_units(text, end)
        self.setFormat(start, end - start, self._formats[name])

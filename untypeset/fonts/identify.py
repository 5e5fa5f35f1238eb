"""From what the PDF says about a font and its glyphs to what they mean."""

import re
import unicodedata
from typing import NamedTuple

from untypeset.fonts.symbol import Font, Symbol


class FontFacts(NamedTuple):
    """The name and the flags that the PDF gives."""

    name: str
    bold: bool
    italic: bool
    monospace: bool


def describe_font(facts: FontFacts) -> Font:
    name = re.sub(r"^[A-Z]{6}\+", "", facts.name)
    return Font(
        name,
        bold=facts.bold or bool(re.search(r"(?i)bold|medi|bx", name)),
        italic=facts.italic or bool(re.search(r"(?i)ital|obli|cmti|cmmi", name)),
        monospace=facts.monospace or bool(re.search(r"(?i)mono|cmtt|sftt|courier", name)),
        math=bool(re.search(r"(?i)cmmi|cmsy|cmex|msam|msbm|math", name)),
    )


def identify(font: Font, name: str, code: int, unicode: str) -> Symbol:
    text = unicodedata.normalize("NFKC", unicode) if "\ufb00" <= unicode <= "\ufb06" else unicode
    return Symbol(font, text, math=font.math, hanging="CMEX" in font.name)

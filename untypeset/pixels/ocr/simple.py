"""Write the LaTeX of a simple formula from the OCR model's characters and their heights, with no large model."""

import unicodedata
from itertools import groupby

from untypeset.geometry import Box
from untypeset.pixels.latex import tidy_inline
from untypeset.pixels.ocr.words import Word
from untypeset.pixels.prose import spelt

SURE_OF_CHARACTERS = 0.8
# The top and bottom of each character, in ems above the baseline. Left out are capitals, which may be of any alphabet,
# and the letters that the OCR model takes for others.
_REACHES = {
    "acemnrsuvwxzαστπκ": (0.45, 0.0),
    "bdhkiδθλ0123456789%": (0.69, 0.0),
    "t": (0.6, 0.0),
    "gpqyγημχ": (0.45, -0.21),
    "fjβξζψ": (0.69, -0.21),
    "()[]{}/|": (0.73, -0.23),
    "=→∼≈": (0.39, 0.11),
    "+<>∈×±": (0.55, -0.04),
    "≤≥": (0.63, -0.13),
    "−-": (0.27, 0.23),
    ",": (0.11, -0.18),
    ";": (0.44, -0.18),
    ":": (0.44, 0.0),
    ".": (0.11, 0.0),
}
REACH = {char: reach for chars, reach in _REACHES.items() for char in chars}
# The middle of a script is at least this far from that of the same character on the baseline.
LEAST_SHIFT_EM = 0.12
SCRIPT_SHARE = 0.73
# A character that is taller than it should be by more than this carries an accent, or has another stacked on it.
HEIGHT_SLACK_EM = 0.13


def simple_latex(word: Word, em: float) -> str | None:
    """None unless each mark is a character that is known, sure and of its proper height."""
    text = unicodedata.normalize("NFKC", word.text)
    if word.probability < SURE_OF_CHARACTERS or len(text) != len(word.columns) or not set(text) <= REACH.keys():
        return None
    sides = [_side(char, column, word.level, em) for char, column in zip(text, word.columns, strict=True)]
    if None in sides or sides[0] or "^_" in "".join(map(str, sides)) or any(map(_is_name, _letters(text))):
        return None
    symbols = ["\\" + char if char in "{}%" else spelt(char) for char in text]
    groups = groupby(zip(sides, symbols, strict=True), key=lambda pair: pair[0])
    parts = ((side, " ".join(symbol for _, symbol in group)) for side, group in groups)
    return tidy_inline(
        " ".join(f"{side}{{{part}}}" if side else part for side, part in parts).replace(". . .", r"\dots")
    )


def _side(char: str, column: Box, baseline: float, em: float) -> str | None:
    top, bottom = REACH[char]
    shift = (baseline - (column.y0 + column.y1) / 2) / em - (top + bottom) / 2
    side = "^" if shift > LEAST_SHIFT_EM else "_" if shift < -LEAST_SHIFT_EM else ""
    expected = (top - bottom) * (SCRIPT_SHARE if side else 1)
    return side if abs(column.height / em - expected) < HEIGHT_SLACK_EM else None


def _letters(text: str) -> list[str]:
    return ["".join(group) for is_letter, group in groupby(text, str.isalpha) if is_letter]


def _is_name(letters: str) -> bool:
    return len(letters) > 2 or letters == "ln"

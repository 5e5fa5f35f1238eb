"""Letters that carry their face in their character or their name."""

import re
import unicodedata
from typing import NamedTuple

from untypeset.fonts.symbol import Face


class Letter(NamedTuple):
    char: str
    face: Face
    bold: bool = False


# Words in the Unicode name of a mathematical letter. The first match counts.
_FACE_WORDS = {
    "DOUBLE-STRUCK": Face.BLACKBOARD,
    "SCRIPT": Face.CALLIGRAPHIC,
    "FRAKTUR": Face.FRAKTUR,
    "BLACK-LETTER": Face.FRAKTUR,
    "MONOSPACE": Face.TYPEWRITER,
    "SANS-SERIF": Face.SANS,
    "ITALIC": Face.ITALIC,
    "PLANCK": Face.ITALIC,
}
# Unicode calls these letters in a face; formulas treat them as symbols.
_SYMBOLS = "ℓℏℜℑ℘ℹ"
# STIX keeps its calligraphic capitals in the private use area, from here on.
_STIX_CALLIGRAPHIC = 0xE22D
_NAMED_FACES = (
    (r"([A-Za-z])bbb|bb([A-Za-z])", Face.BLACKBOARD),
    (r"([A-Z])cal", Face.CALLIGRAPHIC),
    (r"([A-Z])1", Face.SCRIPT),
)


def styled_letter(char: str) -> Letter | None:
    """The plain letter and the face of 𝐱, ℝ or 𝛼."""
    if len(char) != 1 or char in _SYMBOLS:
        return None
    if char == "𝓁":  # STIX prints \ell with it
        return Letter("ℓ", Face.ITALIC)
    tag, _, code = unicodedata.decomposition(char).partition(" ")
    if tag != "<font>":
        return None
    name = unicodedata.name(char)
    face = next((face for word, face in _FACE_WORDS.items() if word in name), Face.UPRIGHT)
    return Letter(chr(int(code, 16)), face, "BOLD" in name)


def named_letter(font_name: str, name: str) -> Letter | None:
    """The letter of a glyph name such as Rbbb or Lcal."""
    if "STIX" in font_name and re.fullmatch(r"uniE2[0-9A-F]{2}", name):
        index = int(name[3:], 16) - _STIX_CALLIGRAPHIC
        return Letter(chr(ord("A") + index), Face.CALLIGRAPHIC) if 0 <= index < 26 else None
    for pattern, face in _NAMED_FACES:
        if match := re.fullmatch(pattern, name):
            return Letter(match[match.lastindex or 0], face)
    return None

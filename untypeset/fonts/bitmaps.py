"""Recognize TeX's bitmap fonts. They have no name and no em, but each font's glyphs have their own proportions."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

METRICS = Path(__file__).with_name("tex_metrics.txt")
# The mean error of a match, in ems. A pixel at 300 dpi is 0.024 em; the next design size of a font is about as far.
MAX_ERROR_EM = 0.025
# So many glyphs tell a font.
SAMPLE = 16
# The sizes at which TeX documents use their fonts, in the points of a PDF.
TEX_SIZES = tuple(size * 72 / 72.27 for size in (5, 6, 7, 8, 9, 10, 10.95, 12, 14.4, 17.28, 20.74, 24.88))

# The advance, and the left, bottom, right and top of the ink.
Lengths = Sequence[float]


class Match(NamedTuple):
    error: float
    name: str
    encoding: str
    em: float  # in the unit of the lengths


def recognize(glyphs: Mapping[int, Lengths]) -> Match | None:
    """The TeX font whose glyphs at these codes have the same shapes."""
    codes = sorted(glyphs)
    codes = codes[:: len(codes) // SAMPLE + 1]
    seen = [length for code in codes for length in glyphs[code]]
    matches = []
    for (name, encoding), known in _metrics().items():
        if codes and all(code in known for code in codes):
            expected = [int(length) / 100 for code in codes for length in known[code].split(",")]
            em = sum(a * b for a, b in zip(seen, expected, strict=True)) / (sum(b * b for b in expected) or 1)
            if em > 0:
                error = sum(abs(a / em - b) for a, b in zip(seen, expected, strict=True)) / len(seen)
                matches.append(Match(error, name, encoding, em))
    return min((match for match in matches if match.error < MAX_ERROR_EM), default=None)


def nearest_tex_size(size: float) -> float:
    """An em that is estimated from a few glyphs is off by some hundredths."""
    nearest = min(TEX_SIZES, key=lambda other: abs(other - size))
    return nearest if abs(nearest - size) < 0.06 * size else size


@cache
def _metrics() -> dict[tuple[str, str], dict[int, str]]:
    fonts = {}
    for line in METRICS.read_text("ascii").splitlines()[1:]:
        name, encoding, *entries = line.split()
        fonts[name, encoding] = {int(code): lengths for code, lengths in (entry.split(":") for entry in entries)}
    return fonts

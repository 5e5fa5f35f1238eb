"""Recognize glyphs by their shapes, against those of TeX's fonts. Bitmap fonts have no name and no em to go by."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from untypeset.fonts.encodings import character_at
from untypeset.fonts.pieces import SHAFT

METRICS = Path(__file__).with_name("tex_metrics.txt")
# The side of the grid that is laid over a glyph's ink.
GRID = 5
# The mean error of an edge of the ink, in ems. A pixel at 300 dpi is 0.024 em.
MAX_EDGE_ERROR_EM = 0.025
# The mean error of a cell's darkness, from 0 to 9.
MAX_CELL_ERROR = 1.3
USUAL_PIXELS_PER_POINT = 600 / 72.27
# What it counts, beside the errors of shape, that a font is used at e times the size of its design.
SIZE_WEIGHT = 0.6
# So many glyphs tell a font.
SAMPLE = 12
# The sizes at which TeX documents use their fonts, in the points of a PDF.
TEX_SIZES = tuple(size * 72 / 72.27 for size in (5, 6, 7, 8, 9, 10, 10.95, 12, 14.4, 17.28, 20.74, 24.88))


_ORDINARY_FONTS = (("cmr8", "OT1"), ("cmmi8", "OML"), ("cmsy8", "OMS"), ("cmbx10", "OT1"), ("cmmib10", "OML"))


class Silhouette(NamedTuple):
    edges: tuple[float, ...]  # of the ink: left, bottom, right, top
    cells: bytes  # how dark each is, as a digit, row by row


class Match(NamedTuple):
    error: float
    name: str
    encoding: str
    em: float  # in the unit of the edges


def sample(codes: Iterable[int]) -> list[int]:
    """The codes whose glyphs `recognize` wants to see."""
    known = sorted(codes)
    known = [code for code in known if code < 128] or known
    return known[:: len(known) // SAMPLE + 1]


def recognize(glyphs: Mapping[int, Silhouette], pixel: float) -> Match | None:
    """The TeX font whose glyphs at these codes have the same shapes. `pixel` is in the unit of their edges."""
    seen = [edge for glyph in glyphs.values() for edge in glyph.edges]
    matches = []
    for (name, encoding), entries in _metrics().items():
        if not glyphs or not all(code in entries for code in glyphs):
            continue
        known = [_silhouette(entries[code]) for code in glyphs]
        expected = [edge for glyph in known for edge in glyph.edges]
        em = sum(a * b for a, b in zip(seen, expected, strict=True)) / sum(b * b for b in expected)
        edges = sum(abs(a / em - b) for a, b in zip(seen, expected, strict=True)) / len(seen) if em > 0 else 1
        if edges < MAX_EDGE_ERROR_EM:
            cells = sum(map(_cell_error, glyphs.values(), known)) / len(known)
            if cells < MAX_CELL_ERROR:
                error = edges / MAX_EDGE_ERROR_EM + cells / MAX_CELL_ERROR + _size_error(name, em / pixel)
                matches.append(Match(error, name, encoding, em))
    return min(matches, default=None)


def tall_character(glyph: Silhouette) -> str | None:
    """The delimiter, radical or big operator that a nameless glyph looks like, whatever its font."""
    if _aspect(glyph) > 2 and min(glyph.cells) >= ord("7"):
        return SHAFT
    aspect = min(max(_aspect(glyph), 1 / 6), 7)  # a font may have taller and wider sizes than TeX's
    is_accent = glyph.edges[1] > 0 and aspect > 1
    errors = []
    for code, entry in _metrics()["cmex10", "OMX"].items():
        known = _silhouette(entry)
        # Only accents lie above the baseline.
        if 0.5 < max(_aspect(known), 1 / 6) / aspect < 2 and (known.edges[1] > 0) == is_accent:
            errors.append((_cell_error(glyph, known), character_at("OMX", code)))
    error, char = min(errors, default=(9, ""))
    return _by_symmetry(char, glyph) if error < MAX_CELL_ERROR * (2 if is_accent else 1) else None


def _by_symmetry(char: str, glyph: Silhouette) -> str:
    """Thin strokes hardly show in the grid, but a hat is the same left and right, and a bracket above and below."""
    rows = [glyph.cells[start : start + GRID] for start in range(0, GRID**2, GRID)]
    if char in "ˆ˜":
        return "ˆ" if sum(abs(row[0] - row[-1]) for row in rows) <= GRID else "˜"
    if char in "⌈⌊⌉⌋" and sum(abs(a - b) for a, b in zip(rows[0], rows[-1], strict=True)) <= 2:
        return "[" if char in "⌈⌊" else "]"
    return char


def likenesses(glyph: Silhouette) -> list[tuple[float, str, str]]:
    """How far a glyph of ordinary size is from each of TeX's: the error, the font and the character, nearest first."""
    errors = []
    for name, encoding in _ORDINARY_FONTS:
        for code, entry in _metrics()[name, encoding].items():
            known = _silhouette(entry)
            edges = sum(abs(a - b) for a, b in zip(glyph.edges, known.edges, strict=True))
            if edges < 0.6:
                errors.append((_cell_error(glyph, known) + 3 * edges, name, character_at(encoding, code)))
    return sorted(errors)


def nearest_tex_size(size: float) -> float:
    """An em that is estimated from a few glyphs is off by some hundredths."""
    nearest = min(TEX_SIZES, key=lambda other: abs(other - size))
    return nearest if abs(nearest - size) < 0.06 * size else size


def _size_error(name: str, pixels: float) -> float:
    """A tiny roman is as wide and dark as a larger bold, but fonts are mostly used near the size of their design."""
    design = int(name.lstrip(ascii_lowercase))
    design = design if design < 100 else design // 100
    return SIZE_WEIGHT * abs(math.log(pixels / USUAL_PIXELS_PER_POINT / design))


def _aspect(glyph: Silhouette) -> float:
    left, bottom, right, top = glyph.edges
    return max(right - left, 1e-6) / max(top - bottom, 1e-6)


def _cell_error(a: Silhouette, b: Silhouette) -> float:
    return sum(abs(x - y) for x, y in zip(a.cells, b.cells, strict=True)) / GRID**2


def _silhouette(entry: str) -> Silhouette:
    *edges, cells = entry.split(",")
    return Silhouette(tuple(int(edge) / 100 for edge in edges), cells.encode())


@cache
def _metrics() -> dict[tuple[str, str], dict[int, str]]:
    fonts = {}
    for line in METRICS.read_text("ascii").splitlines()[1:]:
        name, encoding, *entries = line.split()
        fonts[name, encoding] = {int(code): shape for code, shape in (entry.split(":") for entry in entries)}
    return fonts

"""Spell out the glyphs of one line: spaces from gaps, accents on their letters, small capitals as small letters."""

import unicodedata
from collections.abc import Collection, Container, Sequence
from itertools import groupby, pairwise

from untypeset.layout.fragments import MIN_SPACE_EM
from untypeset.layout.line import Line
from untypeset.pdf.ink import Glyph
from untypeset.scripts import RIGHT_TO_LEFT, is_unspaced

# An italic correction or a script's trailing space can be this wide without being a word space.
MIN_SPACE_AT_FONT_CHANGE_EM = 0.17
# Typewriter letters set on a wider grid stand this far apart within a word.
MIN_TYPEWRITER_SPACE_EM = 0.3
# Justified Chinese or Japanese spreads its characters by up to this.
MIN_UNSPACED_GAP_EM = 0.45

ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "^": "\u0302", "˜": "\u0303", "~": "\u0303", "¯": "\u0304",
    "ˉ": "\u0304", "˘": "\u0306", "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c",
    "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
CIRCLES = ("◯", "○", "\u20dd")
_CIRCLED = {"c": "©", "R": "®", "r": "®"}
_DOTTED = {"ı": "i", "ȷ": "j"}
_CLINGING = frozenset(".,;:!?)]’”")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")

# A glyph, its text, and whether a space comes before it.
Letter = tuple[Glyph, str, bool]


def spell(line: Line, in_formulas: Container[Glyph] = (), small: Collection[Glyph] = ()) -> list[Letter]:
    """In reading order. Glyphs of formulas are passed through, so that the spaces round them are known."""
    glyphs, respelt = line.glyphs, dict[Glyph, str]()
    if not line.text.isascii() or "`" in line.text or "^" in line.text or "~" in line.text:
        glyphs, respelt = _with_accents_placed(glyphs, in_formulas)
    if small:
        respelt |= {glyph: respelt.get(glyph, glyph.symbol.text).lower() for glyph in glyphs if glyph in small}
    space = (MIN_SPACE_EM + _tracking(glyphs, line)) * line.size
    letters: list[Letter] = []
    before, end = glyphs[0], glyphs[0].x
    for glyph in glyphs:
        gap = glyph.x - end
        spaced = _is_space(before, glyph, gap / line.size) if gap > space else glyph.spaced and gap > 0.3 * space
        letters.append((glyph, respelt.get(glyph, glyph.symbol.text) if respelt else glyph.symbol.text, spaced))
        before = glyph
        if glyph.end > end:
            end = glyph.end
    return _logical(letters) if not line.text.isascii() and RIGHT_TO_LEFT.search(line.text) else letters


def _is_space(before: Glyph, glyph: Glyph, gap_em: float) -> bool:
    left, right = before.symbol, glyph.symbol
    if gap_em > MIN_UNSPACED_GAP_EM or glyph.spaced:
        return True
    if left.font.monospace and right.font.monospace:
        return gap_em > MIN_TYPEWRITER_SPACE_EM
    if is_unspaced(left.text) and is_unspaced(right.text):
        return False
    if left.font is right.font and before.size == glyph.size:
        return True
    if RIGHT_TO_LEFT.match(left.text):
        return True
    if right.text in _CLINGING or left.text in "([" or right.text == "-":
        return gap_em > 0.3
    return gap_em > MIN_SPACE_AT_FONT_CHANGE_EM or not (left.font.italic or left.math or before.size < glyph.size)


def _tracking(glyphs: list[Glyph], line: Line) -> float:
    """How far the letters of a letter-spaced line stand apart, in ems."""
    if 3 * line.text.count(" ") < len(glyphs) or line.math:
        return 0.0
    gaps = sorted(
        (b.x - a.end) / line.size for a, b in pairwise(glyphs) if a.symbol.text.isalpha() and b.symbol.text.isalpha()
    )
    usual = gaps[len(gaps) // 2] if len(gaps) >= 4 else 0.0
    return usual if 0.03 < usual < 0.22 else 0.0


def _with_accents_placed(glyphs: list[Glyph], in_formulas: Container[Glyph]) -> tuple[list[Glyph], dict[Glyph, str]]:
    respelt: dict[Glyph, str] = {}
    placed = set()
    for index, accent in enumerate(glyphs):
        text = accent.symbol.text
        if text in CIRCLES and accent not in in_formulas:  # OT1 builds © and ® of a letter and a ring
            for ringed in glyphs[max(index - 1, 0) : index + 2]:
                if ringed.symbol.text in _CIRCLED and accent.x0 < ringed.x0 and ringed.x1 < accent.x1:
                    respelt[accent] = _CIRCLED[ringed.symbol.text]
                    placed.add(ringed)
        mark = ACCENTS.get(text) or (text if "\u0300" <= text <= "\u036f" else None)
        if mark is None or accent in in_formulas:
            continue
        middle = (accent.x0 + accent.x1) / 2
        near = [
            g for g in glyphs[max(index - 2, 0) : index + 3] if g.symbol.text.isalpha() and g.symbol.text not in ACCENTS
        ]
        base = min(near, key=lambda g: abs(g.x0 + g.x1 - 2 * middle), default=None)
        if (
            base
            and base.x - 0.05 * base.size < middle < max(base.end, base.x1) + 0.05 * base.size
            and base not in in_formulas
        ):
            letter = respelt.get(base) or _DOTTED.get(base.symbol.text, base.symbol.text)
            respelt[base] = unicodedata.normalize("NFC", letter + mark)
            placed.add(accent)
    return ([glyph for glyph in glyphs if glyph not in placed] if placed else glyphs), respelt


def small_capitals(lines: Sequence[Line]) -> set[Glyph]:
    """Where a font has none, small capitals are capitals in a smaller size, first seen straight after a full one."""
    mixed = (pair for line in lines if line.pieces > 1 and line.prose > 2 for pair in pairwise(line.glyphs))
    first = next((glyph for before, glyph in mixed if _is_smaller_capital(before, glyph)), None)
    if first is None:
        return set()
    level = (g for line in lines for g in line.glyphs if abs(g.y - line.baseline) < 0.1 * line.size)
    small = {g for g in level if g.size == first.size and g.symbol.font is first.symbol.font}
    return set() if any(glyph.symbol.text.islower() for glyph in small) else small


def _is_smaller_capital(before: Glyph, glyph: Glyph) -> bool:
    if not (0.65 * before.size < glyph.size < 0.9 * before.size and glyph.y == before.y):
        return False
    return glyph.x - before.end < 0.15 * before.size and before.symbol.text.isupper() and glyph.symbol.text.isupper()


def _logical(letters: list[Letter]) -> list[Letter]:
    """From the order on the page to the order of reading, by the rules of the Unicode bidirectional algorithm."""
    sides: list[bool | None] = [
        True if RIGHT_TO_LEFT.match(text) and not text.isdigit() else False if text[:1].isalnum() else None
        for _, text, _ in letters
    ]
    base = sides.count(True) >= sides.count(False)
    strong = [(-1, base), *((i, side) for i, side in enumerate(sides) if side is not None), (len(sides), base)]
    for (start, left), (end, right) in pairwise(strong):
        sides[start + 1 : end] = [left if left == right else base] * (end - start - 1)
    runs = [(side, list(run)) for side, run in groupby(range(len(letters)), key=sides.__getitem__)]
    order: list[Letter] = []
    for side, run in reversed(runs) if base else runs:
        for index in reversed(run) if side else run:
            glyph, text, spaced = letters[index]
            first = index == (run[-1] if side else run[0])
            if base if first else side:  # the space that comes before it stands on its right
                edge = run[-1] + 1 if first else index + 1
                spaced = edge < len(letters) and letters[edge][2]
            elif first:
                spaced = letters[run[0]][2]
            order.append((glyph, unicodedata.normalize("NFKC", text) if side else text, spaced))
    # Some producers name a mirrored bracket by its shape and some by its meaning: the one that opens first opens.
    brackets = [text for _, text, _ in order if text in "()[]{}"]
    if brackets and brackets[0] in ")]}" and brackets[-1] in "([{":
        return [(glyph, text.translate(_MIRRORED), spaced) for glyph, text, spaced in order]
    return order

"""Find the footnote marks that follow a formula, where they look like exponents."""

from collections.abc import Iterator, Sequence

from untypeset.layout.line import Line
from untypeset.layout.notes import is_raised, note_mark
from untypeset.layout.passages import Passage, Role
from untypeset.pdf.ink import Glyph

# A mark starts after the space that TeX leaves behind a script; a further digit of an exponent does not.
MIN_CLEARANCE_EM = 0.03


def marks_after_formulas(passages: Sequence[Passage]) -> frozenset[Glyph]:
    """Each note on the page has a mark. If no word bears it, the one exponent that could be it is."""
    labels = [
        [g.symbol.text for g in note_mark(p.lines[0], level_numbers=True)] for p in passages if p.role is Role.NOTE
    ]
    lines = [line for p in passages if p.role is Role.PROSE for line in p.lines if line.pieces > 1] if labels else []
    marks: list[Glyph] = []
    for label in filter(None, labels):
        found = [pair for line in lines for pair in _raised_at_word_end(line, label)]
        if all(before.symbol.math or before.size < 1.1 * mark[0].size for before, mark in found):
            clear = [mark for before, mark in found if _stands_clear(before, mark[0])]
            candidates = clear or [mark for before, mark in found if before.size > 1.1 * mark[0].size]
            marks += candidates[0] if len(candidates) == 1 else ()
    return frozenset(marks)


def _raised_at_word_end(line: Line, label: list[str]) -> Iterator[tuple[Glyph, list[Glyph]]]:
    glyphs, count = line.glyphs, len(label)
    for start in range(1, len(glyphs) - count + 1):
        if glyphs[start].symbol.text == label[0]:
            mark, after = glyphs[start : start + count], glyphs[start + count : start + count + 1]
            ends = not after or after[0].symbol.text in ".,;:" or after[0].x - mark[-1].end > 0.2 * line.size
            if ends and all(g.symbol.text == text and is_raised(g, line) for g, text in zip(mark, label, strict=True)):
                yield glyphs[start - 1], mark


def _stands_clear(before: Glyph, mark: Glyph) -> bool:
    return before.size < 1.1 * mark.size and mark.x - before.end > MIN_CLEARANCE_EM * mark.size

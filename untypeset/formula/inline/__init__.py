"""Find the formulas in lines of text, and read them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from untypeset.formula.inline.evidence import weigh
from untypeset.formula.inline.runs import formula_runs
from untypeset.formula.inline.tokens import Token, may_hold_mathematics, tokenize
from untypeset.formula.item import Item, glyph_item, rule_item
from untypeset.formula.latex import INLINE
from untypeset.formula.parse import begin
from untypeset.formula.signs import SIGNS, SPACED_SIGNS
from untypeset.formula.tree import Kind
from untypeset.layout.line import Line
from untypeset.pdf.ink import Glyph

# A rule belongs to a formula if it sticks out of it by no more than this.
RULE_OVERHANG_EM = 0.5
# What stands for a line break when the halves of a formula are put side by side.
BREAK_EM = 0.28


_OPERATORS = frozenset(
    s.command for s in (*SIGNS.values(), *SPACED_SIGNS.values()) if s.kind in (Kind.RELATION, Kind.BINARY)
)


class Found(NamedTuple):
    glyphs: list[Glyph]
    latex: str
    doubt: str | None


def find_formulas(lines: Sequence[Line]) -> list[Found]:
    """The formulas of one paragraph, heading, caption or cell, in reading order."""
    hints = [may_hold_mathematics(line) for line in lines]
    if not any(hints):
        return []
    tokens: list[Token] = []
    for index, line in enumerate(lines):
        # The rest of a formula that is broken after an operator may be a bare number.
        if hints[index] or (index and hints[index - 1] and tokens and tokens[-1].is_operator):
            tokens += tokenize(line, follows=bool(index and hints[index - 1]))
    return [_read(run) for run in formula_runs(weigh(tokens))]


def is_unfinished(latex: str) -> bool:
    """Whether a formula ends with an operator, as one does that goes on in the next column."""
    return latex.rpartition(" ")[2] in _OPERATORS and " " in latex


def _read(run: list[Token]) -> Found:
    first = run[0].line
    glyphs = [glyph for token in run for glyph in token.glyphs]
    if len(glyphs) == 1 and not first.rules and glyphs[0].symbol.char.isalpha() and glyphs[0].symbol.char.isascii():
        return Found(glyphs, INLINE.node(glyph_item(glyphs[0]).node), None)
    items: list[Item] = []
    end = run[0].x0 - BREAK_EM * first.size
    for line, part in groupby(run, key=lambda token: token.line):
        tokens = list(part)
        left, right = tokens[0].x0, max(token.x1 for token in tokens)
        across, down = end + BREAK_EM * first.size - left, first.baseline - line.baseline
        items += [glyph_item(glyph, across, down) for token in tokens for glyph in token.glyphs]
        slack = RULE_OVERHANG_EM * line.size
        rules = [r for r in line.rules if left - slack < r.x0 < right and left < r.x1 < right + slack]
        items += [rule_item(rule, line.size, across, down) for rule in rules]
        end = right + across
    items, context = begin(items, first.size, display=False)
    latex = INLINE.node(context.read(items).node)
    return Found(glyphs, latex, "; ".join(context.doubts) or None)

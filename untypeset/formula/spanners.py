"""Fold everything that spans other things. The narrowest go first, since what they span lies within the wider."""

from itertools import pairwise

from untypeset.formula.accents import ARROWS, TRIPLE_DOT, fold_accent, fold_arrow
from untypeset.formula.assemblies import OVERBRACE, UNDERBRACE
from untypeset.formula.bars import fold_bar
from untypeset.formula.braces import CORNER_EM, fold_box, fold_brace
from untypeset.formula.item import RULE, UPRIGHT_RULE, Context, Item, by_order
from untypeset.formula.roots import fold_root, sign_of
from untypeset.formula.signs import SIGNS
from untypeset.formula.tree import Kind

_ACCENTS = frozenset(char for char, sign in SIGNS.items() if sign.kind is Kind.ACCENT) | {TRIPLE_DOT}
_SPANNERS = _ACCENTS | ARROWS | {RULE, OVERBRACE, UNDERBRACE}


def fold_spanners(items: list[Item], context: Context) -> list[Item]:
    spanners = [item for item in items if item.char in _SPANNERS]
    if not spanners:
        return items
    radicals = [item for item in items if item.char == "√"]
    uprights = [item for item in items if item.char == UPRIGHT_RULE]
    if not context.affords(len(spanners) * (len(radicals) + len(uprights))):
        return items
    signs = {bar: sign for bar in spanners if bar.char == RULE and (sign := sign_of(bar, radicals))}
    painted = sorted(items, key=by_order)
    under_numerator = {b for a, b in pairwise(painted) if b.char == RULE != a.char and a.axis < b.top and a.x1 > b.x0}
    spanners.sort(key=lambda item: _turn(item, outer=item in signs or item in under_numerator or item.char != RULE))
    # One that fails may be waiting for another of the same width, so it gets a second turn.
    for _ in range(2):
        waiting = []
        for spanner in spanners:
            if not context.affords_folding(items):
                return items
            if spanner not in items:
                continue
            if spanner in signs and signs[spanner] in items:
                folded: list[Item] | None = fold_root(spanner, signs[spanner], items, context)
            elif spanner.char == RULE and _meets_any(spanner, uprights, context):
                folded = fold_box(spanner, items, context)
            else:
                folded = _fold(spanner, items, context)
            if folded is not None:
                items = folded
            elif spanner.char not in ARROWS and spanner.char != TRIPLE_DOT:
                waiting.append(spanner)
        spanners = waiting
    return items


def _turn(item: Item, outer: bool) -> tuple[float, float]:
    """Accents come first, from the lowest up."""
    if item.char in _ACCENTS:
        return 0, -item.bottom
    # A fraction, a root or a brace can be exactly as wide as a line that it holds.
    return round(item.width, 1) + 0.3 * outer, -item.bottom


def _fold(spanner: Item, items: list[Item], context: Context) -> list[Item] | None:
    if spanner.char == RULE:
        return fold_bar(spanner, items, context)
    if spanner.char in ARROWS:
        return fold_arrow(spanner, items, context)
    if spanner.char in _ACCENTS:
        return fold_accent(spanner, items, context)
    return fold_brace(spanner, items, context)


def _meets_any(bar: Item, uprights: list[Item], context: Context) -> bool:
    slack = CORNER_EM * context.size
    return any(
        bar.x0 - slack < u.centre < bar.x1 + slack and u.top - slack < bar.axis < u.bottom + slack for u in uprights
    )

"""Fractions round a slash, as by \\nicefrac: a raised numerator, and a small denominator on the baseline."""

from untypeset.formula.item import SMALLER, Context, Item, by_order, joined, replaced
from untypeset.formula.tree import Fraction, row_of

# Both halves are kerned under the slash, and no space inside them is wider than this.
MAX_GAP_EM = 0.2


def fold_slashes(items: list[Item], context: Context) -> list[Item]:
    for slash in [item for item in items if item.char == "/"]:
        if slash not in items or not context.affords_folding(items):
            continue
        painted = sorted(items, key=by_order)
        at = painted.index(slash)
        below = _small_run(painted[at + 1 :], slash)
        if not below or abs(below[0].baseline - slash.baseline) > 0.03 * slash.size or below[0].x0 > slash.x1:
            continue
        if above := [item for item in _small_run(painted[:at][::-1], slash) if item.axis < slash.axis]:
            node = Fraction(row_of(context.read(above).node), row_of(context.read(below).node), small=True)
            items = replaced(items, [slash, *above, *below], joined(node, above + below, slash))
    return items


def _small_run(items: list[Item], slash: Item) -> list[Item]:
    run: list[Item] = []
    left, right = slash.x0, slash.x1
    for item in items:
        if item.size > SMALLER * slash.size or max(item.x0 - right, left - item.x1) > MAX_GAP_EM * slash.size:
            break
        run.append(item)
        left, right = min(left, item.x0), max(right, item.x1)
    return run

"""What a horizontal rule is: a fraction bar (TeXbook rule 15), an overline (9), an underline (10) or an underscore."""

from untypeset.formula.item import AXIS_EM, RULE, SMALLER, Context, Item, as_sign, joined, middle, replaced
from untypeset.formula.reach import ABOVE, BELOW, gap_to, row_against
from untypeset.formula.tree import Fraction, Marked, row_of

# A numerator's baseline is 0.43 em above the bar in a display, and a denominator's 0.94 em below it.
MAX_FRACTION_GAP_EM = 1.0
# Both are centred, but for an italic correction.
OFF_CENTRE_EM = 0.3
# An overline clears its body by three times its thickness; a strut or a lower-case body adds to that.
MAX_LINE_GAP_EM = 0.45
MAX_UNDERSCORE_EM = 0.65


def fold_bar(bar: Item, items: list[Item], context: Context) -> list[Item] | None:
    if underscore := _underscore(bar, items):
        return replaced(items, [bar], underscore)
    above, below = row_against(bar, ABOVE, items, context), row_against(bar, BELOW, items, context)
    if above and below and _is_fraction(bar, above, below, items, context):
        return replaced(items, [bar, *above, *below], _fraction(bar, above, below, context))
    sides = [(row, side) for row, side in ((below, BELOW), (above, ABOVE)) if row]
    lined = [
        (_rank(bar, row, side, items, context), side, row)
        for row, side in sides
        if gap_to(bar, row, side) < MAX_LINE_GAP_EM * context.size and _fills(bar, row, context)
    ]
    if lined:
        _, side, row = min(lined, key=lambda entry: entry[0])
        body = context.read(row)
        line = Marked(r"\overline" if side == BELOW else r"\underline", row_of(body.node))
        return replaced(items, [bar, *row], joined(line, [bar], body))
    if below and context.display and _is_centred(bar, below, context) and _is_near(bar, below, BELOW, context):
        return replaced(items, [bar, *below], _fraction(bar, [], below, context))  # an axiom: a rule without premises
    return None


def _is_fraction(bar: Item, above: list[Item], below: list[Item], items: list[Item], context: Context) -> bool:
    if not (_is_near(bar, above, ABOVE, context) and _is_near(bar, below, BELOW, context)):
        return False
    centred = _is_centred(bar, above, context) + _is_centred(bar, below, context)
    if not context.ordered:
        return centred == 2
    parts = {bar, *above, *below}
    first, last = min(item.order for item in (*above, *below)), max(item.order for item in (*above, *below))
    together = not any(first < item.order < last and item not in parts and item.char != RULE for item in items)
    return together and centred >= 1


def _is_near(bar: Item, row: list[Item], side: int, context: Context) -> bool:
    return gap_to(bar, row, side) < MAX_FRACTION_GAP_EM * context.size


def _is_centred(bar: Item, row: list[Item], context: Context) -> bool:
    return abs(middle(row) - bar.centre) < OFF_CENTRE_EM * context.size


def _fills(bar: Item, row: list[Item], context: Context) -> bool:
    return bar.width - (max(item.x1 for item in row) - min(item.x0 for item in row)) < 0.6 * context.size


def _rank(bar: Item, row: list[Item], side: int, items: list[Item], context: Context) -> tuple[bool, float]:
    """A line belongs to the row that is painted with it, or else to the nearer one."""
    first, last = min(bar.order, *(item.order for item in row)), max(bar.order, *(item.order for item in row))
    apart = context.ordered and sum(first <= item.order <= last for item in items) > len(row) + 1
    return apart, gap_to(bar, row, side)


def _fraction(bar: Item, above: list[Item], below: list[Item], context: Context) -> Item:
    denominator = context.read(below)
    numerator = context.read(above) if above else None
    size = max(denominator.size, numerator.size if numerator else 0)
    node = Fraction(
        row_of(numerator.node) if numerator else (), row_of(denominator.node), size < SMALLER * context.size
    )
    whole = joined(node, [denominator, numerator or bar], bar)
    whole.size = size
    # TeX leaves 1.2 points on both sides of a fraction.
    whole.x0, whole.x1 = bar.x0 - 0.1 * size, bar.x1 + 0.1 * size
    whole.axis += context.axis_error * size
    return whole


def _underscore(bar: Item, items: list[Item]) -> Item | None:
    """In TeX's oldest fonts it is a short rule on the baseline."""
    for item in items:
        if (
            not item.floating
            and bar.width < MAX_UNDERSCORE_EM * item.size
            and abs(bar.bottom - item.axis - AXIS_EM * item.size) < 0.03 * item.size
            and abs(bar.order - item.order) <= 2.5
            and (item.x1 <= bar.x0 + 0.01 or bar.x1 <= item.x0 + 0.01)
        ):
            if any(
                bar.x0 < i.centre < bar.x1 and i is not bar and abs(i.axis - bar.axis) < 0.8 * i.size for i in items
            ):
                return None
            whole = as_sign("_", [], bar)
            whole.axis, whole.size, whole.floating, whole.symbol = item.axis, item.size, False, item.symbol
            return whole
    return None

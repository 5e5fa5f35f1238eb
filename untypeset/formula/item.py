"""The boxes that a parse works on: glyphs and rules at first, then ever larger parts of the formula."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from untypeset.fonts.symbol import UNKNOWN, Face, Symbol
from untypeset.formula.signs import SIGNS, UNKNOWN_SIGN
from untypeset.formula.tree import Group, Kind, Letters, Node, Sign, Words
from untypeset.pdf.ink import Glyph, Rule

# Fractions, operators and delimiters are centred this far above the baseline, in nearly every mathematical font.
AXIS_EM = 0.25
# A script is at most 0.8 times the size of its base, whereas fonts that are scaled to match differ by under a tenth.
SMALLER = 0.87

# No real formula is nested half as deep.
MAX_TREE_DEPTH = 60

RULE = "─"
UPRIGHT_RULE = "│"

by_x = attrgetter("x0")
by_order = attrgetter("order")


@dataclass(slots=True, eq=False)
class Item:
    node: Node
    char: str  # empty once it is more than a symbol
    x0: float  # from its origin to the end of its advance
    x1: float
    ink0: float
    ink1: float
    top: float  # of its ink
    bottom: float
    axis: float
    size: float
    order: float
    floating: bool = False  # centred on the axis, so that its size says little about that of its row
    symbol: Symbol | None = None
    depth: int = 0  # of its tree

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def baseline(self) -> float:
        return self.axis + AXIS_EM * self.size


@dataclass(slots=True)
class Context:
    """What the constructs share while one formula is read."""

    parse: Callable[[list[Item], "Context"], Item]
    size: float  # of the formula's main line
    display: bool
    ordered: bool  # paint order follows reading order, as TeX's does
    budget: int  # how many more items the searches may look at
    axis_error: float = 0  # by how many ems the axis of its font is above the usual
    depth: int = 0
    doubts: list[str] = field(default_factory=list)

    def read(self, items: list[Item]) -> Item:
        """One item that stands for all of them."""
        self.depth += 1
        whole = self.parse(items, self)
        self.depth -= 1
        return whole

    def affords(self, work: int) -> bool:
        self.budget -= work
        if self.budget < 0:
            self.doubt("it is too intricate")
        return self.budget >= 0

    def affords_folding(self, items: list[Item]) -> bool:
        """The last of the items is the one that was folded last."""
        if items and items[-1].depth > MAX_TREE_DEPTH:
            self.budget = -1
        return self.affords(len(items))

    def doubt(self, reason: str) -> None:
        if reason not in self.doubts:
            self.doubts.append(reason)


def glyph_item(glyph: Glyph, across: float = 0, down: float = 0) -> Item:
    symbol = glyph.symbol
    axis = (glyph.y0 + glyph.y1) / 2 if symbol.hanging else glyph.y - AXIS_EM * glyph.size
    return Item(
        _node_of(symbol), UNKNOWN if symbol.guessed else symbol.char,
        glyph.x + across, glyph.end + across, glyph.x0 + across, glyph.x1 + across,
        glyph.y0 + down, glyph.y1 + down, axis + down, glyph.size or 1, glyph.order, symbol.hanging, symbol,
    )  # fmt: skip


def rule_item(rule: Rule, size: float, across: float = 0, down: float = 0) -> Item:
    x0, x1, top, bottom = rule.x0 + across, rule.x1 + across, rule.y0 + down, rule.y1 + down
    # A rule has the number of the glyph that is painted next.
    char = RULE if rule.horizontal else UPRIGHT_RULE
    return Item(Group(()), char, x0, x1, x0, x1, top, bottom, (top + bottom) / 2, size, rule.order - 0.5, floating=True)


def joined(node: Node, parts: Sequence[Item], like: Item, char: str = "") -> Item:
    """The item that takes the place of `parts`. It sits in its row as `like` does."""
    x0, x1, ink0, ink1, top, bottom, order = like.x0, like.x1, like.ink0, like.ink1, like.top, like.bottom, like.order
    for part in parts:
        x0, x1, ink0, ink1 = min(x0, part.x0), max(x1, part.x1), min(ink0, part.ink0), max(ink1, part.ink1)
        top, bottom, order = min(top, part.top), max(bottom, part.bottom), min(order, part.order)
    whole = Item(node, char, x0, x1, ink0, ink1, top, bottom, like.axis, like.size, order, like.floating, like.symbol)
    if not isinstance(node, Letters | Sign):
        whole.depth = 1 + max(part.depth for part in (like, *parts))
    return whole


def as_sign(char: str, parts: Sequence[Item], like: Item) -> Item:
    return joined(SIGNS.get(char, UNKNOWN_SIGN), parts, like, char)


def replaced(items: list[Item], parts: Iterable[Item], whole: Item) -> list[Item]:
    gone = set(parts)
    return [*(item for item in items if item not in gone), whole]


def middle(items: Sequence[Item]) -> float:
    return (min(item.x0 for item in items) + max(item.x1 for item in items)) / 2


def painted_with(seed: Item, wanted: Iterable[Item], items: Sequence[Item]) -> list[Item]:
    """Those of `wanted` that are painted in one run with `seed`. Rules do not break a run: their turn varies."""
    chosen = set(wanted)
    before = max((i.order for i in items if i.order < seed.order and i not in chosen and i.char != RULE), default=-1)
    after = min((i.order for i in items if i.order > seed.order and i not in chosen and i.char != RULE), default=None)
    return [item for item in items if item in chosen and before < item.order and (after is None or item.order < after)]


@lru_cache(maxsize=8192)
def _node_of(symbol: Symbol) -> Node:
    char, bold = symbol.char, symbol.bold or symbol.font.bold
    if char.isascii() and char.isalnum():
        return Letters(char, symbol.face, bold)
    if (sign := SIGNS.get(char)) and not (symbol.guessed and sign.kind is Kind.ACCENT):
        return Sign(sign.command, sign.kind, bold and sign.kind is not Kind.ACCENT)
    if char == "-" and symbol.font.math:
        return SIGNS["−"]
    if UNKNOWN in char or symbol.guessed or (symbol.math and not all(unicodedata.category(c)[0] in "LP" for c in char)):
        return UNKNOWN_SIGN
    return Words(char, symbol.face if symbol.face is Face.TYPEWRITER else Face.UPRIGHT, bold)

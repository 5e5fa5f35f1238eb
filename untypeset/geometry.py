"""Boxes on a page, in points, with y growing downwards."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Boxed(Protocol):
    """Anything with four edges."""

    @property
    def x0(self) -> float: ...
    @property
    def y0(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def y1(self) -> float: ...


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(self.x1 - self.x0, 0) * max(self.y1 - self.y0, 0)

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.x0 - across, self.y0 - down, self.x1 + across, self.y1 + down)

    def within(self, other: Boxed) -> "Box":
        """The part inside `other`; its area is zero where there is none."""
        return Box(max(self.x0, other.x0), max(self.y0, other.y0), min(self.x1, other.x1), min(self.y1, other.y1))

    def holds(self, other: Boxed) -> bool:
        """Whether the centre of `other` lies inside."""
        return self.x0 <= (other.x0 + other.x1) / 2 <= self.x1 and self.y0 <= (other.y0 + other.y1) / 2 <= self.y1

    def meets(self, other: Boxed) -> bool:
        return self.x0 <= other.x1 and other.x0 <= self.x1 and self.y0 <= other.y1 and other.y0 <= self.y1


def around(items: Iterable[Boxed]) -> Box:
    """The smallest box that holds all the items, of which there is at least one."""
    x0, y0, x1, y1 = zip(*[(item.x0, item.y0, item.x1, item.y1) for item in items], strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


def overlap_across(a: Boxed, b: Boxed) -> float:
    """The width that two boxes share; negative for the gap between them."""
    return min(a.x1, b.x1) - max(a.x0, b.x0)


def overlap_down(a: Boxed, b: Boxed) -> float:
    """The height that two boxes share; negative for the gap between them."""
    return min(a.y1, b.y1) - max(a.y0, b.y0)


def turned(box: Boxed, degrees: int) -> Box:
    """The box round `box` once that is turned clockwise about the origin."""
    if not degrees:
        return Box(box.x0, box.y0, box.x1, box.y1)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = [(x, y) for x in (box.x0, box.x1) for y in (box.y0, box.y1)]
    xs, ys = [x * cos - y * sin for x, y in corners], [x * sin + y * cos for x, y in corners]
    return Box(min(xs), min(ys), max(xs), max(ys))

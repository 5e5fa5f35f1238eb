"""A part of a page that is read as one thing."""

from dataclasses import dataclass, field
from enum import Enum, auto

from untypeset.layout.line import Line
from untypeset.pdf.ink import Rule, Run


class Kind(Enum):
    FIGURE = auto()
    TABLE = auto()
    ALGORITHM = auto()


@dataclass(slots=True, eq=False)
class Region:
    """Found before the columns are, since it may span them or have gaps that look like gutters."""

    kind: Kind
    x0: float
    y0: float
    x1: float
    y1: float
    order: int
    fragments: list[Line] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    slanted: list[Run] = field(default_factory=list)

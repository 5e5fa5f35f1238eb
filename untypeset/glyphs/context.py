"""What every block of a page needs to know about that page."""

from dataclasses import dataclass

from untypeset.document import Place
from untypeset.geometry import Box, Boxed, turned
from untypeset.layout.style import DocumentStyle
from untypeset.pdf.ink import Ink


@dataclass(frozen=True, slots=True)
class Context:
    number: int
    ink: Ink
    style: DocumentStyle

    def place(self, box: Boxed) -> Place:
        return Place(self.number, Box(*(round(edge, 2) for edge in turned(box, self.ink.angle))))

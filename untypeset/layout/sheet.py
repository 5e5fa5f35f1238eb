"""A traced page, with its glyphs gathered into fragments."""

from dataclasses import dataclass

from untypeset.layout.fragments import find_fragments, without_overprints
from untypeset.layout.line import Line
from untypeset.pdf.ink import Ink


@dataclass(frozen=True, slots=True)
class Sheet:
    number: int
    ink: Ink
    fragments: list[Line]

    @classmethod
    def of(cls, number: int, ink: Ink) -> "Sheet":
        glyphs = without_overprints(ink.glyphs)
        ink.hidden += len(ink.glyphs) - len(glyphs)
        ink.glyphs = glyphs
        return cls(number, ink, find_fragments(glyphs))

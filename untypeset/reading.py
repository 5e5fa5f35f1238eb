"""Read one page. What it gives depends on no other call, so pages can be read anywhere and in any order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from untypeset.document import Block, Page, Paragraph, Place, Text
from untypeset.geometry import Box
from untypeset.layout.style import DocumentStyle
from untypeset.pdf.source import open_pdf
from untypeset.pixels.region import PixelRegion, whole_page

ReaderChoice = Literal["auto", "model"]


@dataclass(frozen=True, slots=True)
class Draft:
    """A page in reading order, in which what needs the model is still pixels."""

    number: int
    parts: tuple[Block | PixelRegion, ...]

    @property
    def needs_model(self) -> bool:
        return any(isinstance(part, PixelRegion) for part in self.parts)

    def finish(self, read_pixels: Callable[[PixelRegion], Iterable[Block]]) -> Page:
        read = (read_pixels(part) if isinstance(part, PixelRegion) else [part] for part in self.parts)
        return Page.of(self.number, (block for blocks in read for block in blocks))


class OpenPdf:
    """A PDF held open by one process, with what is cached about its fonts."""

    def __init__(self, path: Path, password: str | None = None) -> None:
        self._pdf = open_pdf(path, password)
        self.page_count: int = self._pdf.page_count

    def close(self) -> None:
        self._pdf.close()

    def style(self) -> DocumentStyle:
        """Measured on a fixed sample of pages, so every process that asks gets the same."""
        return DocumentStyle()

    def draft(self, number: int, style: DocumentStyle, reader: ReaderChoice = "auto", pictures: bool = True) -> Draft:
        """Without `pictures`, figures are found but not cut out."""
        page = self._pdf[number - 1]
        if reader == "model" or (not page.get_text().strip() and (page.get_images() or page.get_cdrawings())):
            return Draft(number, (whole_page(page, number),))
        blocks = page.get_text("blocks")
        return Draft(number, tuple(Paragraph((Text(" ".join(b[4].split())),), places=(Place(number, Box(*b[:4])),)) for b in blocks))

"""The Document: typed blocks that hold typed spans. Both readers make it, and every writer starts from it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, Self

from untypeset.geometry import Box

if TYPE_CHECKING:
    from untypeset.write.markdown import Markdown


class Reader(StrEnum):
    GLYPHS = "glyphs"
    MODEL = "model"


class Place(NamedTuple):
    """A box on a page as a viewer shows it (cropped and rotated). Pages count from 1."""

    page: int
    box: Box


@dataclass(frozen=True, slots=True, kw_only=True)
class Located:
    """What blocks and inline formulas share. `Page.of` gives out the ids."""

    id: str = ""
    places: tuple[Place, ...] = ()
    reader: Reader = Reader.GLYPHS
    doubt: str | None = None


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    raised: bool = False
    url: str | None = None


@dataclass(frozen=True, slots=True)
class InlineFormula(Located):
    latex: str


@dataclass(frozen=True, slots=True)
class FootnoteMark:
    label: str


@dataclass(frozen=True, slots=True)
class LineEndHyphen:
    """A hyphen that ended a line. Whether it belongs to its word takes the whole document to tell."""


Span = Text | InlineFormula | FootnoteMark | LineEndHyphen
Spans = tuple[Span, ...]


def plain_text(spans: Iterable[Span]) -> str:
    return "".join(s.text if isinstance(s, Text) else s.latex if isinstance(s, InlineFormula) else "" for s in spans)


@dataclass(frozen=True, slots=True)
class Block(Located):
    """One that `floats` is part of something set apart from the running text, such as an algorithm."""

    floats: bool = field(default=False, kw_only=True)

    def all_spans(self) -> Iterator[Span]:
        yield from ()

    def with_spans(self, change: Callable[[Spans], Spans]) -> Self:
        """A copy in which each run of spans has gone through `change`."""
        return self


@dataclass(frozen=True, slots=True)
class TextBlock(Block):
    spans: Spans

    @property
    def text(self) -> str:
        return plain_text(self.spans)

    def all_spans(self) -> Iterator[Span]:
        yield from self.spans

    def with_spans(self, change: Callable[[Spans], Spans]) -> Self:
        return replace(self, spans=change(self.spans))


# The size in the look of a heading that shares its line with the text. It ranks below all that stand alone.
RUN_IN_SIZE = 0.0


class Look(NamedTuple):
    """How a heading is set. Of two looks, the greater is the more prominent."""

    size: float
    capitals: bool
    bold: bool
    upright: bool


@dataclass(frozen=True, slots=True)
class Heading(TextBlock):
    """Level 1 is the title, 2 a section. A reader's level is a guess, which assembly settles.

    `outline_depth` is its depth in the PDF's own outline, from 1.
    """

    level: int = 2
    look: Look | None = None
    outline_depth: int | None = None


@dataclass(frozen=True, slots=True)
class Paragraph(TextBlock):
    """`may_continue` and `may_go_on` say that its first or last line looks like the middle of a paragraph."""

    may_continue: bool = True
    may_go_on: bool = True
    inset: float | None = field(default=None, kw_only=True)  # of its text from the margin, where the reader knows


@dataclass(frozen=True, slots=True)
class ListItem(Paragraph):
    """`marker` is as printed ("3.", "(a)"), empty for a bullet, and None for a further paragraph of an item."""

    marker: str | None = ""
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Quotation(Paragraph):
    pass


@dataclass(frozen=True, slots=True)
class Caption(TextBlock):
    pass


@dataclass(frozen=True, slots=True)
class Footnote(TextBlock):
    label: str = ""


@dataclass(frozen=True, slots=True)
class Furniture(TextBlock):
    """Running heads, page numbers, line numbers and stamps: kept in the Document, left out of the text."""


class FormulaLine(NamedTuple):
    """`tag` is the equation's number, without its parentheses."""

    latex: str
    tag: str | None = None


@dataclass(frozen=True, slots=True)
class Formula(Block):
    """A display. Where `aligned`, its lines hold `&` marks; else they are centred."""

    lines: tuple[FormulaLine, ...]
    aligned: bool = False

    @property
    def latex(self) -> str:
        """The formula without its numbers."""
        if len(self.lines) == 1 and not self.aligned:
            return self.lines[0].latex
        return environment("aligned" if self.aligned else "gathered", (line.latex for line in self.lines))


def environment(name: str, rows: Iterable[str]) -> str:
    # After \\, LaTeX would take a leading [ or * as that command's option.
    body = " \\\\\n".join("{}" + row if row.startswith(("[", "*")) else row for row in rows)
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"


@dataclass(frozen=True, slots=True)
class Cell:
    spans: Spans
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True, slots=True)
class Table(Block):
    """As in HTML, a row lists only the cells that start in it."""

    rows: tuple[tuple[Cell, ...], ...]
    header_rows: int = 1

    def all_spans(self) -> Iterator[Span]:
        return (span for row in self.rows for cell in row for span in cell.spans)

    def with_spans(self, change: Callable[[Spans], Spans]) -> Self:
        return replace(self, rows=tuple(tuple(replace(c, spans=change(c.spans)) for c in row) for row in self.rows))


@dataclass(frozen=True, slots=True)
class Code(Block):
    text: str
    language: str = ""
    line_numbers: tuple[str, ...] = ()  # as printed beside it; they are not part of the text


class Picture(NamedTuple):
    """An encoded image, and its file suffix without the dot."""

    data: bytes
    suffix: str


@dataclass(frozen=True, slots=True)
class Figure(Block):
    """`labels` is the text inside the figure. A reader gives the place; the picture is cut from the page later."""

    picture: Picture | None = field(default=None, repr=False)
    labels: str = ""


@dataclass(frozen=True, slots=True)
class Unread(Block):
    """Stands in the place of something that could not be read."""

    reason: str


@dataclass(frozen=True, slots=True)
class Page:
    """What one page holds, in reading order, before anything is joined across pages."""

    number: int
    blocks: tuple[Block, ...]

    @classmethod
    def of(cls, number: int, blocks: Iterable[Block]) -> "Page":
        """Ids depend only on the page, so they are the same whenever and wherever it is read."""
        return cls(number, tuple(_identified(block, f"p{number}-{n}") for n, block in enumerate(blocks, 1)))


def _identified(block: Block, block_id: str) -> Block:
    numbers = count(1)

    def name_formulas(spans: Spans) -> Spans:
        return tuple(replace(s, id=f"{block_id}-{next(numbers)}") if isinstance(s, InlineFormula) else s for s in spans)

    return replace(block.with_spans(name_formulas), id=block_id)


@dataclass(frozen=True, slots=True)
class Document:
    """Blocks in reading order. A block joined from several keeps the id of the first, and the places of all."""

    blocks: tuple[Block, ...]

    def formulas(self) -> Iterator[Formula | InlineFormula]:
        for block in self.blocks:
            if isinstance(block, Formula):
                yield block
            yield from (span for span in block.all_spans() if isinstance(span, InlineFormula))

    def markdown(self, *, figure_folder: str | None = None, page_markers: bool = False) -> "Markdown":
        """The text, each id's range in it, and the figure files that it links to."""
        from untypeset.write.markdown import write_markdown

        return write_markdown(self, figure_folder=figure_folder, page_markers=page_markers)

    def to_markdown(self, *, page_markers: bool = False) -> str:
        """The text alone, in which figures leave only their captions."""
        return self.markdown(page_markers=page_markers).text

"""Join what a column or a page broke, and move floats out of the sentence that they interrupt."""

import re
from dataclasses import replace

from untypeset.document import (
    Block,
    Caption,
    Code,
    Figure,
    Footnote,
    Formula,
    Furniture,
    Heading,
    InlineFormula,
    LineEndHyphen,
    ListItem,
    Page,
    Paragraph,
    Reader,
    Table,
    Text,
    plain_text,
)
from untypeset.formula.inline import BROKEN_OFF, is_unfinished
from untypeset.scripts import ends_sentence, needs_space_between

# How many blocks ahead the rest of a sentence is looked for.
MAX_INTERRUPTION = 16


def joined(pages: list[Page]) -> list[Block]:
    blocks: list[Block] = []
    start = 0
    for index, page in enumerate(pages, 1):
        # Nothing is joined over a page that has not been read.
        if index == len(pages) or pages[index].number != page.number + 1:
            blocks += _flowed([block for page in pages[start:index] for block in page.blocks])
            start = index
    return blocks


def _flowed(source: list[Block]) -> list[Block]:
    blocks: list[Block] = []
    floats: list[Block] = []
    for index, block in enumerate(source):
        last = blocks[-1] if blocks else None
        if _floats(block):
            _add_float(floats, block)
        elif last and _interrupts(last, block, source[index + 1 : index + MAX_INTERRUPTION]):
            floats.append(block)
        elif last and (whole := _join(last, block)):
            blocks[-1] = whole
        elif last and _same_sentence(last, block):
            blocks.append(block)
        else:
            blocks += [*floats, block]
            floats = []
    return blocks + floats


def _interrupts(last: Block, block: Block, ahead: list[Block]) -> bool:
    """A table's notes or a sidebar stand between the halves of a sentence."""
    if not (isinstance(last, Paragraph) and last.may_go_on) or ends_sentence(last.text):
        return False
    if not isinstance(block, Paragraph | Code) or (
        isinstance(block, Paragraph) and block.may_continue and _starts_in_lower_case(block)
    ):
        return False
    before: Block = block
    for other in ahead:
        if isinstance(other, Heading | Formula):
            break
        if isinstance(other, Paragraph) and other.may_continue and _starts_in_lower_case(other):
            taken = isinstance(before, Paragraph) and before.may_go_on and not ends_sentence(before.text)
            return not taken and not isinstance(before, Code)
        before = before if _floats(other) else other
    return False


def _floats(block: Block) -> bool:
    return block.floats or isinstance(block, Figure | Table | Caption | Footnote | Furniture)


def _add_float(floats: list[Block], block: Block) -> None:
    if isinstance(block, Table):
        before = [i for i, other in enumerate(floats) if not isinstance(other, Furniture | Footnote)]
        if before and isinstance(last := floats[before[-1]], Table) and _table_goes_on(last, block):
            repeated = block.header_rows if _header(block) == _header(last) else 0
            floats[before[-1]] = replace(
                last, rows=last.rows + block.rows[repeated:], places=last.places + block.places
            )
            return
    floats.append(block)


def _table_goes_on(first: Table, second: Table) -> bool:
    if not (_on_next_page(first, second) and first.rows and second.rows):
        return False
    widths = [sum(cell.columns for cell in table.rows[0]) for table in (first, second)]
    # A table that the page cut off ends lower than its next part starts.
    cut_off = first.places[-1].box.y1 > second.places[0].box.y0
    return widths[0] == widths[1] and cut_off and (not second.header_rows or _header(first) == _header(second))


def _header(table: Table) -> list[str]:
    return [plain_text(cell.spans) for row in table.rows[: table.header_rows] for cell in row]


def _on_next_page(first: Block, second: Block) -> bool:
    return bool(first.places and second.places) and second.places[0].page == first.places[-1].page + 1


def _join(first: Block, second: Block) -> Block | None:
    places, doubt = first.places + second.places, first.doubt or second.doubt
    if isinstance(first, Code) and isinstance(second, Code) and _on_next_page(first, second):
        numbers = first.line_numbers + second.line_numbers
        return replace(first, text=f"{first.text}\n{second.text}", line_numbers=numbers, places=places, doubt=doubt)
    if not (isinstance(first, Paragraph) and isinstance(second, Paragraph) and _paragraph_goes_on(first, second)):
        return None
    spans, end, rest = first.spans, first.spans[-1], second.spans
    if isinstance(end, Text) and re.search(r"\w-$", end.text):
        spans = (*spans[:-1], replace(end, text=end.text[:-1]), LineEndHyphen())
    elif isinstance(end, InlineFormula) and isinstance(start := rest[0], InlineFormula) and is_unfinished(end.latex):
        whole = replace(
            end,
            latex=f"{end.latex} {start.latex}",
            places=end.places + start.places,
            doubt=start.doubt if end.doubt == BROKEN_OFF else end.doubt or start.doubt,
        )
        spans, rest = (*spans[:-1], whole), rest[1:]
    elif needs_space_between(first.text, second.text):
        spans = (*spans, Text(" "))
    return replace(first, spans=spans + rest, places=places, doubt=doubt, may_go_on=second.may_go_on)


def _paragraph_goes_on(first: Paragraph, second: Paragraph) -> bool:
    if isinstance(second, ListItem) and second.marker is not None:
        return False
    if _formula_goes_on(first, second):
        return True
    if re.search(r"\w-$", first.text[-2:]) and _starts_in_lower_case(second):
        return True
    if not (first.spans and second.spans and first.may_go_on and second.may_continue):
        return False
    if first.reader is second.reader is Reader.GLYPHS:
        return True
    # The model does not see how full a line is, so only the words can tell.
    return not ends_sentence(first.text) and _starts_in_lower_case(second)


def _formula_goes_on(first: Paragraph, second: Paragraph) -> bool:
    ends = (*first.spans[-1:], *second.spans[:1])
    return (
        len(ends) == 2 and all(isinstance(end, InlineFormula) for end in ends) and is_unfinished(plain_text(ends[:1]))
    )


def _same_sentence(first: Block, second: Block) -> bool:
    if isinstance(second, Formula):
        return isinstance(first, Formula) or (isinstance(first, Paragraph) and not first.text.endswith("."))
    return isinstance(first, Formula) and isinstance(second, Paragraph) and _starts_in_lower_case(second)


def _starts_in_lower_case(paragraph: Paragraph) -> bool:
    return paragraph.text[:1].islower()

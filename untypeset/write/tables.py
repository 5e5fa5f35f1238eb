"""Write a table: with pipes where it can be, as HTML where cells span."""

from collections.abc import Iterator

from untypeset.document import Cell, InlineFormula, Table
from untypeset.write.spans import Piece, html_spans, markdown_spans


def write_table(table: Table) -> list[Piece]:
    spanning = any(cell.columns > 1 or cell.rows > 1 for row in table.rows for cell in row)
    # The bars in an array's column list have no other spelling.
    arrays = any(isinstance(span, InlineFormula) and "{array}" in span.latex for span in table.all_spans())
    return list(_html(table) if spanning or arrays else _pipes(table))


def _pipes(table: Table) -> Iterator[Piece]:
    width = max(map(len, table.rows), default=0)
    for index, row in enumerate(table.rows if width else ()):
        yield Piece("\n|" if index else "|")
        for cell in (*row, *[Cell(())] * (width - len(row))):
            yield Piece(" ")
            yield from markdown_spans(cell.spans, in_table=True)
            yield Piece(" |")
        if index == 0:
            yield Piece("\n|" + " --- |" * width)


def _html(table: Table) -> Iterator[Piece]:
    yield Piece("<table>\n")
    for index, row in enumerate(table.rows):
        tag = "th" if index < table.header_rows else "td"
        yield Piece("<tr>")
        for cell in row:
            spans = f' colspan="{cell.columns}"' * (cell.columns > 1) + f' rowspan="{cell.rows}"' * (cell.rows > 1)
            yield Piece(f"<{tag}{spans}>")
            yield from html_spans(cell.spans)
            yield Piece(f"</{tag}>")
        yield Piece("</tr>\n")
    yield Piece("</table>")

"""A table in Markdown or HTML, as edited, as LaTeX or as cells for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser

from untypeset_desktop.preview.markup import Pictures, to_html

_NUMBER = re.compile(r"[-+]?(\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d+)?%?")
_COMMANDS = {"b": "textbf", "strong": "textbf", "i": "emph", "em": "emph", "code": "texttt", "sup": "textsuperscript"}
_SPECIALS = {ord(sign): "\\" + sign for sign in "#$%&_{}"} | {
    ord(sign): f"\\text{name}{{}}"
    for sign, name in zip("\\~^<>|", ("backslash", "asciitilde", "asciicircum", "less", "greater", "bar"), strict=True)
}


@dataclass(slots=True)
class _Cell:
    columns: int = 1
    rows: int = 1
    plain: str = ""
    latex: str = ""


class _Reader(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.rows: list[list[_Cell]] = []
        self._cell, self._in_formula = _Cell(), False
        self.feed(to_html(source, Pictures(lambda latex, _: f"<var>{escape(latex)}</var>", lambda *_: "")))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_formula = tag == "var"
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and self.rows:
            columns, rows = (max(int(dict(attrs).get(name) or 1), 1) for name in ("colspan", "rowspan"))
            self._cell = _Cell(columns, rows)
            self.rows[-1].append(self._cell)
        elif tag in _COMMANDS:
            self._cell.latex += f"\\{_COMMANDS[tag]}{{"
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_formula = False
        self._cell.latex += "}" * (tag in _COMMANDS)
        if tag in ("td", "th"):
            self._cell = _Cell()

    def handle_data(self, data: str) -> None:
        is_latex = self._in_formula and not _NUMBER.fullmatch(data)
        self._cell.plain += f"${data}$" if is_latex else data
        self._cell.latex += f"${data}$" if self._in_formula else data.translate(_SPECIALS)


def is_table(source: str) -> bool:
    return bool(_Reader(source).rows)


def as_cells(source: str) -> str:
    text = io.StringIO()
    rows = (
        [part for cell in row for part in (_inert(cell.plain), *[""] * (cell.columns - 1))] for row in _grid(source)
    )
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_latex(source: str) -> str:
    grid = list(_grid(source))
    width = max((sum(cell.columns for cell in row) for row in grid), default=1)
    # After \\, LaTeX would take a leading [ or * as that command's option.
    rows = [re.sub(r"^[\[*]", r"{}\g<0>", " & ".join(map(_latex_cell, row))) + r" \\" for row in grid]
    lines = [rf"\begin{{tabular}}{{{'l' * width}}}", r"\hline", *rows[:1], r"\hline", *rows[1:], r"\hline"]
    return "\n".join([*lines, r"\end{tabular}"])


def _grid(source: str) -> Iterator[list[_Cell]]:
    """Rows in which an empty cell stands below each that spans several."""
    below: dict[tuple[int, int], _Cell] = {}
    for number, cells in enumerate(_Reader(source).rows):
        row, column = list[_Cell](), 0
        while cells or (number, column) in below:
            row.append(cell := below.get((number, column)) or cells.pop(0))
            below |= {(number + down, column): _Cell(cell.columns) for down in range(1, cell.rows)}
            column += cell.columns
        yield row


def _latex_cell(cell: _Cell) -> str:
    text = " ".join(cell.latex.split())
    return rf"\multicolumn{{{cell.columns}}}{{c}}{{{text}}}" if cell.columns > 1 else text


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that starts with one of these signs. An apostrophe keeps it text."""
    text = " ".join(text.split())
    if _NUMBER.fullmatch(number := text.replace("−", "-")):
        return number
    return "'" + text if text.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text

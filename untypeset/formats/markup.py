"""Turn the HTML within Markdown into Pandoc's own nodes, which every format can write. Unknown tags become text."""

import html
import re
from collections import Counter
from typing import Any, NamedTuple

from untypeset.formats.tree import NO_ATTRIBUTES, Node, Nodes, node, text_of

# Starts a table's text, so that Pandoc takes it for a paragraph and reads the formulas and footnotes in its cells.
TABLE_LEAD = "<wbr>"
# No page holds a cell that spans more rows or columns.
LONGEST_SPAN = 100

_TAG = re.compile(r"<(?P<closing>/?)(?P<name>[A-Za-z]+)(?P<attributes>\s[^>]*)?/?>")
_STYLES = {
    **{"b": "Strong", "strong": "Strong", "i": "Emph", "em": "Emph", "u": "Underline"},
    **{"sup": "Superscript", "sub": "Subscript", "s": "Strikeout", "del": "Strikeout"},
}
_TABLE_PARTS = ("table", "tr", "th", "td")
_IGNORED = ("wbr", "thead", "tbody", "tfoot", "span")


class _Open(NamedTuple):
    name: str
    attributes: str
    content: Nodes


def without_html(nodes: Nodes) -> Nodes:
    stack = [_Open("", "", [])]
    for part in nodes:
        if part["t"] == "RawInline":
            _take_tag(part["c"][1], stack)
        elif part["t"] == "RawBlock":
            words = re.sub(r"(?s)<!--.*?-->", "", part["c"][1]).split()
            stack[-1].content.extend([node("Para", [node("Str", " ".join(words))])] if words else [])
        else:
            stack[-1].content.append(_as_table(part) or part)
    while len(stack) > 1:
        _close(stack)
    return stack[0].content


def _take_tag(source: str, stack: list[_Open]) -> None:
    tag = _TAG.fullmatch(source)
    name = tag["name"].lower() if tag else ""
    if source.startswith("<!--") or name in _IGNORED:
        return
    if not tag or name not in (*_STYLES, *_TABLE_PARTS, "a", "code"):
        stack[-1].content.append(node("LineBreak") if name == "br" else node("Str", source))
    elif not tag["closing"]:
        stack.append(_Open(name, tag["attributes"] or "", []))
    else:
        while any(element.name == name for element in stack) and _close(stack) != name:
            pass


def _close(stack: list[_Open]) -> str:
    name, attributes, content = stack.pop()
    values = {key.lower(): html.unescape(value) for key, value in re.findall(r"""(\w+)=["']?([^"'\s]*)""", attributes)}
    if name in _STYLES:
        made = node(_STYLES[name], content)
    elif name == "code":
        made = node("Code", [NO_ATTRIBUTES, text_of(content)])
    elif name == "a":
        made = node("Link", [NO_ATTRIBUTES, content, [values.get("href", ""), ""]])
    else:
        spans = [[key, str(_span(values.get(key, "")))] for key in ("rowspan", "colspan")]
        made = node("Span", [["", [name], spans], content])
    stack[-1].content.append(made)
    return name


def _span(value: str) -> int:
    return min(int(value), LONGEST_SPAN) if re.fullmatch("[1-9][0-9]{0,8}", value) else 1


def _parts(nodes: Nodes, *names: str) -> list[Any] | None:
    """The content of the nodes, if all but spaces are elements of these names."""
    solid = [part for part in nodes if part["t"] not in ("Space", "SoftBreak")]
    fit = all(part["t"] == "Span" and part["c"][0][1][0] in names for part in solid)
    return [part["c"] for part in solid] if fit else None


def _as_table(block: Node) -> Node | None:
    """A table that is not made of rows of cells stays a paragraph of its words."""
    tables = _parts(block["c"], "table") if block["t"] in ("Para", "Plain") else None
    found = [_parts(row, "th", "td") for _, row in _parts(tables[0][1], "tr") or ()] if tables else []
    rows = [row for row in found if row is not None]
    if not tables or len(tables) > 1 or not any(rows) or len(rows) < len(found):
        return None
    written = [[NO_ATTRIBUTES, [_cell(*cell) for cell in row]] for row in rows]
    head = _head_length(rows)
    columns = [[node("AlignDefault"), node("ColWidthDefault")]] * max(
        start + cell[3] for start, cell in placed_cells(written)
    )
    body = [NO_ATTRIBUTES, 0, [], written[head:]]
    return node(
        "Table", [NO_ATTRIBUTES, [None, []], columns, [NO_ATTRIBUTES, written[:head]], [body], [NO_ATTRIBUTES, []]]
    )


def _cell(attributes: list[Any], content: Nodes) -> list[Any]:
    rows, columns = (int(value) for _, value in attributes[2])
    return [
        NO_ATTRIBUTES,
        node("AlignCenter" if columns > 1 else "AlignDefault"),
        rows,
        columns,
        [node("Plain", content)],
    ]


def _head_length(rows: list[list[Any]]) -> int:
    """Pandoc cuts a cell off at the end of the head, so the head takes in every row that its cells reach."""
    length = 0
    for index, row in enumerate(rows):
        if index >= length and not (row and all(attributes[1] == ["th"] for attributes, _ in row)):
            break
        length = max([length, *(index + int(attributes[2][0][1]) for attributes, _ in row)])
    return length if length < len(rows) else 0


def placed_cells(rows: list[Any]) -> list[tuple[int, list[Any]]]:
    """Each cell of Pandoc's rows, with the column that it starts in."""
    free_from: Counter[int] = Counter()
    placed = []
    for index, (_, cells) in enumerate(rows):
        column = 0
        for cell in cells:
            while free_from[column] > index:
                column += 1
            placed.append((column, cell))
            for covered in range(column, column + cell[3]):
                free_from[covered] = index + cell[2]
            column += cell[3]
    return placed

"""Word, with native equations."""

import io
import re
import zipfile
from functools import cache
from typing import Any

from untypeset.formats.manuscript import Manuscript, is_caption, is_picture
from untypeset.formats.native import beside, respelt, unconverted
from untypeset.formats.pandoc import find_pandoc, run_pandoc
from untypeset.formats.tree import Node, Nodes, change_nodes, node
from untypeset.pixels.commands import BINARY, RELATIONS, SIZES

_INFIX = RELATIONS | BINARY | {"*"}
_NOTHING = "\\text{\N{ZERO WIDTH SPACE}}"


def write_docx(paper: Manuscript) -> bytes:
    title, blocks = change_nodes([paper.title, paper.blocks], Math=_equation)
    files = {**paper.pictures, **_own_files(find_pandoc())}
    output = run_pandoc(["--from=json", "--to=docx", "--output=-"], paper.tree(title, _with_captions(blocks)), files)
    paper.as_source += unconverted(output.warnings)
    return output.data


def _equation(math: list[Any]) -> Nodes:
    latex, number = respelt(math[1])
    return [node("Math", [math[0], beside(_with_operands(latex), number)])]


def _with_operands(latex: str) -> str:
    """LibreOffice shows a red mark for a sign that lacks an operand, as one does at either end of a cell."""
    tokens = re.findall(r"\\(?:begin|end)\{\w+\}|\\[A-Za-z]+|\\.|\s+|.", latex)
    solid = [index for index, token in enumerate(tokens) if not token.isspace()]
    texts = ["&", *(tokens[index] for index in solid), "&"]
    for index, before, sign, after in zip(solid, texts, texts[1:], texts[2:], strict=False):
        if sign in _INFIX and before in ("^", "_"):
            tokens[index] = f"{{{_NOTHING}{sign}{_NOTHING}}}"
        elif sign in _INFIX and before != "\\right" and before not in SIZES:
            opens = before.startswith(("&", "\\\\", "\\begin")) and sign not in ("+", "-", "\\pm")
            closes = after.startswith(("&", "\\\\", "\\end"))
            tokens[index] = _NOTHING * opens + sign + _NOTHING * closes
    return "".join(tokens)


def _with_captions(blocks: Nodes) -> Nodes:
    styled = list(blocks)
    for index, block in enumerate(blocks):
        if is_picture(block):
            styled[index] = _styled(block, "Captioned Figure")
        elif is_caption(block) and index and is_picture(blocks[index - 1]):
            styled[index] = _styled(block, "Image Caption")
        elif is_caption(block) and any(other["t"] == "Table" for other in blocks[max(index - 1, 0) : index + 2]):
            styled[index] = _styled(block, "Table Caption")
    return styled


def _styled(block: Node, style: str) -> Node:
    return node("Div", [["", [], [["custom-style", style]]], [block]])


@cache
def _own_files(program: str) -> dict[str, bytes]:
    """Debian's Pandoc keeps its blank Word file on the disk, where its sandbox must be told to admit each part."""
    with zipfile.ZipFile(io.BytesIO(run_pandoc(["--print-default-data-file=reference.docx"]).data)) as blank:
        return {f"data/data/docx/{name}": blank.read(name) for name in blank.namelist()}

"""Word, with native equations."""

import io
import zipfile
from functools import cache
from typing import Any

from untypeset.formats.manuscript import Manuscript, is_caption, is_picture
from untypeset.formats.native import beside, respelt, unconverted
from untypeset.formats.pandoc import find_pandoc, run_pandoc
from untypeset.formats.tree import Node, Nodes, change_nodes, node


def write_docx(paper: Manuscript) -> bytes:
    title, blocks = change_nodes([paper.title, paper.blocks], Math=_equation)
    files = {**paper.pictures, **_own_files(find_pandoc())}
    output = run_pandoc(["--from=json", "--to=docx", "--output=-"], paper.tree(title, _with_captions(blocks)), files)
    paper.as_source += unconverted(output.warnings)
    return output.data


def _equation(math: list[Any]) -> Nodes:
    return [node("Math", [math[0], beside(*respelt(math[1]))])]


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

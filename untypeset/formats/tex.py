"""A LaTeX document that pdfLaTeX, XeLaTeX and LuaLaTeX all compile."""

import re
import unicodedata
from importlib.resources import files
from typing import Any

from untypeset.formats.characters import declarations
from untypeset.formats.manuscript import Manuscript, is_caption, is_picture
from untypeset.formats.pandoc import run_pandoc
from untypeset.formats.tree import NO_ATTRIBUTES, Node, Nodes, change_lists, change_nodes, descendants, node, text_of
from untypeset.formats.widths import crowding, table_cells
from untypeset.saving import encoded

# LaTeX refuses lists of one kind that are nested more deeply.
DEEPEST_LIST = 4
# Stands in the preamble until it is known which characters Pandoc has left in the text.
_CHARACTERS = "% characters"


def write_tex(paper: Manuscript, folder: str) -> bytes:
    def image(content: list[Any]) -> Nodes:
        (_, _, [(_, width)]), _, (name, _) = content
        return [_raw(f"\\includegraphics[width={width}]{{{folder}/{name}}}")]

    blocks = _with_floats(_shallow(paper.blocks, DEEPEST_LIST))
    tree = [paper.title, change_lists(blocks, _with_displays_joined)]
    title, blocks = change_nodes(
        tree, Image=image, Math=_equation, CodeBlock=_code, Note=_note, Table=_table, Str=_word
    )
    options = ["--from=json", "--to=latex-smart", "--wrap=preserve", "--eol=lf", "--template=article.tex"]
    template = {"article.tex": files(__package__).joinpath("article.tex").read_bytes()}
    output = run_pandoc([*options, f"--variable=characters:{_CHARACTERS}"], paper.tree(title, blocks), template)
    # LuaTeX takes the mark of an unknown character for a fault in the file.
    text = output.data.decode().replace("\N{REPLACEMENT CHARACTER}", "□")
    return encoded(text.replace(_CHARACTERS, declarations(text), 1))


def _raw(latex: str, kind: str = "RawInline") -> Node:
    return node(kind, ["latex", latex])


def _word(text: str) -> Nodes:
    """pdfLaTeX cannot put an accent on the letter before it."""
    return [node("Str", unicodedata.normalize("NFC", text))]


def _equation(math: list[Any]) -> Nodes:
    kind, latex = math
    if kind["t"] == "InlineMath":
        return [node("Math", math)]
    if latex.startswith(("\\begin{align*}", "\\begin{gather*}")):
        return [_raw(latex)]
    return [_raw(f"\\begin{{equation}}\n{latex}\n\\end{{equation}}" if "\\tag" in latex else f"\\[\n{latex}\n\\]")]


def _with_displays_joined(blocks: Nodes) -> Nodes:
    """A display that starts a paragraph has an empty line above it."""
    joined: Nodes = []
    for block in blocks:
        parts = block["c"] if block["t"] == "Para" else []
        is_display = len(parts) == 1 and parts[0]["t"] == "Math" and parts[0]["c"][0]["t"] == "DisplayMath"
        if is_display and joined and joined[-1]["t"] in ("Para", "Plain"):
            joined[-1] = node("Para", [*joined[-1]["c"], node("SoftBreak"), *parts])
        else:
            joined.append(block)
    return joined


def _code(block: list[Any]) -> Nodes:
    """Code that could end `verbatim` would have the rest of it obeyed."""
    return _code_lines(block) if re.search(r"\\end\s*\{\s*[Vv]erbatim", block[1]) else [node("CodeBlock", block)]


def _code_lines(block: list[Any]) -> Nodes:
    lines = [[_raw("\\mbox{}"), node("Code", [NO_ATTRIBUTES, line])] for line in block[1].split("\n")]
    return [node("LineBlock", lines)]


def _note(blocks: Nodes) -> Nodes:
    """Within a command's argument `verbatim` does not work, and its text would be obeyed."""
    return [node("Note", change_nodes(blocks, CodeBlock=_code_lines))]


def _table(table: list[Any]) -> Nodes:
    crowded = crowding(table) > 1
    written = [node("Table", _with_boxed_cells(change_nodes(table, Plain=_cell)))]
    smaller = _raw("\\begingroup\\scriptsize\\setlength{\\tabcolsep}{2pt}", "RawBlock")
    return [smaller, *written, _raw("\\endgroup", "RawBlock")] if crowded else written


def _with_boxed_cells(table: list[Any]) -> list[Any]:
    """Where columns have widths, Pandoc 2 gives a cell that spans them the whole line. So each cell gets its own."""
    attributes, caption, columns, *sections = table
    cells = table_cells(table)
    if columns[0][1]["t"] != "ColWidth" or all(cell[3] == 1 for _, cell in cells):
        return table
    for start, cell in cells:
        share = sum(width["c"] for _, width in columns[start : start + cell[3]])
        setting = "\\centering" if cell[3] > 1 else "\\raggedright"
        opening = f"\\parbox[t]{{(\\linewidth - {2 * len(columns)}\\tabcolsep) * \\real{{{share:.3f}}}}}{{{setting}{{}}"
        cell[4] = [node("Plain", [_raw(opening), *block["c"], _raw("\\strut}")]) for block in cell[4]]
    return [attributes, caption, [[alignment, node("ColWidthDefault")] for alignment, _ in columns], *sections]


def _cell(content: Nodes) -> Nodes:
    """The rule or the line's end before a cell would take these signs for the start of its option."""
    return [node("Plain", [_raw("{}"), *content] if text_of(content).startswith(("(", "*")) else content)]


def _with_floats(blocks: Nodes) -> Nodes:
    """A picture and its caption make a figure. A float would lose a footnote, so one that has any stays in the text."""
    placed: Nodes = []
    for block in blocks:
        plain = is_caption(block) and not any(
            part["t"] == "Note" or part["t"] == "DisplayMath" for part in descendants(block)
        )
        if plain and placed and is_picture(placed[-1]):
            opening, closing = _raw("\\begin{figure}[!htbp]\n\\centering\n"), _raw("}\n\\end{figure}")
            placed[-1] = node(
                "Div",
                [
                    NO_ATTRIBUTES,
                    [node("Para", [opening, *placed[-1]["c"], _raw("\n\\caption[]{"), *block["c"], closing])],
                ],
            )
        else:
            placed.append(block)
    return [_centred(block) if is_picture(block) else block for block in placed]


def _centred(picture: Node) -> Node:
    return node("Para", [_raw("\\begin{center}\n"), *picture["c"], _raw("\n\\end{center}")])


def _shallow(blocks: Nodes, levels: int) -> Nodes:
    """Lists and quotations below so many levels become their paragraphs."""
    kept: Nodes = []
    for block in blocks:
        kind, content = block["t"], block.get("c", [])
        if kind not in ("BlockQuote", "BulletList", "OrderedList"):
            kept.append(block)
            continue
        items = [content] if kind == "BlockQuote" else content if kind == "BulletList" else content[1]
        items = [_shallow(item, levels - 1) for item in items]
        if levels <= 0:
            kept += [node("Para", part["c"]) if part["t"] == "Plain" else part for item in items for part in item]
        else:
            kept.append(
                node(kind, items[0] if kind == "BlockQuote" else items if kind == "BulletList" else [content[0], items])
            )
    return kept

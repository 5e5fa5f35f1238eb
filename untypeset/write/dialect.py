"""Markdown for its destination. It is made from the text, so the user's edits carry over."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import unquote

from untypeset.write.marks import Change, enclosed, math_fence, rewrite

MathStyle = Literal["dollars", "brackets", "github"]
FigureStyle = Literal["linked", "embedded", "none"]


@dataclass(frozen=True, slots=True)
class Dialect:
    """How formulas and figures are written, and whether the title and authors come first, as YAML."""

    math: MathStyle = "dollars"
    figures: FigureStyle = "linked"
    front_matter: bool = False

    def __post_init__(self) -> None:
        for value, choices in (self.math, get_args(MathStyle)), (self.figures, get_args(FigureStyle)):
            if value not in choices:
                raise ValueError(f"{value!r} is not one of {choices}")


PLAIN = Dialect()


def restyle(markdown: str, files: Mapping[str, bytes], figure_folder: str, dialect: Dialect) -> str:
    """`markdown` is in the plain dialect, and links to `files` in `figure_folder`."""

    def embedded(figure: re.Match[str]) -> str:
        name = figure_name(figure["address"], figure_folder)
        return (
            f"![{figure['label']}]({data_address(files[name])}){figure['after'] or ''}" if name in files else figure[0]
        )

    changes = dict(_MATH_CHANGES[dialect.math])
    if dialect.figures != "linked":
        changes["figure"] = embedded if dialect.figures == "embedded" else lambda _: ""
    text = rewrite(markdown, **changes) if changes else markdown
    if dialect.front_matter:
        from untypeset.write.front_matter import front_matter

        return front_matter(markdown) + text
    return text


def figure_name(address: str, figure_folder: str) -> str:
    """The name of the file that a link points to in the figure folder; empty if it points elsewhere."""
    folder, _, name = unquote(address).removeprefix("./").rpartition("/")
    return name if folder == figure_folder else ""


def data_address(picture: bytes) -> str:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def _bracketed(formula: re.Match[str]) -> str:
    return rf"\({formula['latex']}\)"


def _as_entity(escape: re.Match[str]) -> str:
    """An escaped bracket would now open or close a formula."""
    return f"&#{ord(escape[0][1])};" if escape[0][1] in "()[]" else escape[0]


def _bracketed_table(table: re.Match[str]) -> str:
    return "<" + rewrite(table[0].lstrip()[1:], inline=_bracketed)


_MATH_CHANGES: dict[MathStyle, dict[str, Change]] = {
    "dollars": {},
    "brackets": {
        "inline": _bracketed,
        "display": lambda display: enclosed(display, r"\[", r"\]"),
        "escape": _as_entity,
        "table": _bracketed_table,
    },
    # Within an HTML table GitHub reads no backticks, so formulas there keep their plain dollars.
    "github": {"inline": lambda formula: f"$`{formula['latex']}`$", "display": math_fence},
}

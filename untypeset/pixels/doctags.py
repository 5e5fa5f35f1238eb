"""Split the model's tagged text into elements, as it arrives. Any text at all gives a list of them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from untypeset.geometry import Box

# Locations count from 0 to this, across and down the image.
LOCATION_STEPS = 500

TEXT_TAGS = frozenset(("text", "paragraph", "references", "checkbox_selected", "checkbox_unselected", "smiles"))
HEADING_LEVELS = {"title": 1} | {f"section_header_level_{depth}": depth + 1 for depth in range(1, 7)}
FURNITURE_TAGS = frozenset(("page_header", "page_footer"))
FIGURE_TAGS = frozenset(("picture", "chart"))
_LISTS = frozenset(("ordered_list", "unordered_list"))
_GROUPS = frozenset(("doctag", "group", "inline", "form", "key_value_region", "page_break"))
_ELEMENTS = frozenset(
    (
        *TEXT_TAGS,
        *HEADING_LEVELS,
        *FURNITURE_TAGS,
        *FIGURE_TAGS,
        "caption",
        "footnote",
        "formula",
        "list_item",
        "otsl",
        "code",
    )
)
_TAG = re.compile(rf"<(/?)({'|'.join(sorted(_ELEMENTS | _LISTS | _GROUPS))})>")
_LOCATION = re.compile(r"<loc_([0-9]{1,4})>")
# Form fields, the prompt's own tokens, and a location that was cut off.
_DEBRIS = re.compile(r"</?(?:key|value|link|rec)_[0-9]*>?|<\|\w+\|>|<(?:image|global-img|row_\d_col_\d)>|<loc_?[0-9]*$")


class Number(NamedTuple):
    """An equation's number, without its parentheses."""

    text: str
    box: Box
    probability: float


@dataclass(slots=True)
class Element:
    """`depth` counts the lists that it is in. `probability` is that of its least likely token."""

    tag: str
    depth: int = 0
    raw: str = ""
    probability: float = 1.0
    cut_short: bool = False
    bold_letters: set[str] = field(default_factory=set)
    numbers: list[Number] = field(default_factory=list)

    @property
    def text(self) -> str:
        return _DEBRIS.sub("", _LOCATION.sub("", self.raw))

    @property
    def box(self) -> Box | None:
        """In fractions of the image's width and height."""
        edges = [min(int(steps), LOCATION_STEPS) / LOCATION_STEPS for steps in _LOCATION.findall(self.raw)[:4]]
        return Box(*edges) if len(edges) == 4 else None


@dataclass(slots=True)
class Transcript:
    """A new element ends the one before, so tags that are nested wrongly or left open lose nothing."""

    elements: list[Element] = field(default_factory=list)
    current: Element | None = None
    ended: bool = False
    _list_depth: int = 0

    def add(self, text: str, probability: float = 1.0, seems_bold: bool = False) -> None:
        """A tag must come whole in one call, as the model's tokens do."""
        at = 0
        for tag in _TAG.finditer(text):
            self._write(text[at : tag.start()], probability)
            self._follow(tag[2], closing=bool(tag[1]))
            at = tag.end()
        self._write(text[at:], probability)
        if seems_bold and self.current:
            self.current.bold_letters.add(text.strip())

    def close_loop(self) -> bool:
        """End the current element if it was cut short, and say whether it was."""
        looped = bool(self.current and self.current.cut_short)
        self.current = None
        return looped

    def tags(self) -> str:
        """As the model would have written it, for it to go on from."""
        written = "".join(f"<{element.tag}>{element.raw}</{element.tag}>\n" for element in self.elements)
        return written and f"<doctag>{written}"

    def _write(self, text: str, probability: float) -> None:
        if not self.current and not text.strip():
            return
        element = self.current or self._open("text")
        # The model may waver over a location and still be sure of the words.
        if element.raw.count(">") >= 4:
            element.probability = min(element.probability, probability)
        element.raw += text

    def _follow(self, tag: str, closing: bool) -> None:
        self.current = None
        self.ended |= closing and tag == "doctag"
        if tag in _LISTS:
            self._list_depth = max(self._list_depth + (-1 if closing else 1), 0)
        elif tag in _ELEMENTS and not closing:
            self._open(tag)

    def _open(self, tag: str) -> Element:
        self.current = Element(tag, self._list_depth)
        self.elements.append(self.current)
        return self.current


def location_tags(box: Box) -> str:
    return "".join(f"<loc_{min(max(round(edge * LOCATION_STEPS), 0), LOCATION_STEPS - 1)}>" for edge in box)

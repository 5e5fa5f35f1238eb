"""Cut a column into passages: paragraphs, displays, code, tables and footnotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from untypeset.geometry import around
from untypeset.layout.columns import Column
from untypeset.layout.displays import find_displays, parted
from untypeset.layout.fragments import find_fragments
from untypeset.layout.line import Line
from untypeset.layout.lines import build_lines
from untypeset.layout.margins import Margins, measure_margins
from untypeset.layout.notes import split_notes
from untypeset.layout.paragraphs import find_paragraphs
from untypeset.layout.region import Kind, Region
from untypeset.layout.rows import Row, fragments_in
from untypeset.layout.steps import find_steps
from untypeset.layout.style import DocumentStyle
from untypeset.layout.unruled import find_unruled_tables
from untypeset.pdf.ink import Rule


class Role(Enum):
    PROSE = auto()
    DISPLAY = auto()
    CODE = auto()
    TABLE = auto()  # only until its lines become a region
    STEPS = auto()  # of an algorithm
    NOTE = auto()
    ASIDE = auto()  # a note in the margin


@dataclass(slots=True, eq=False)
class Passage:
    role: Role
    lines: list[Line]
    margins: Margins
    opens: bool = False  # the column, or a float, comes straight before it
    closes: bool = False
    spaced_above: bool = True
    leads_text: bool = False  # it stands nearer to the upright prose under it than to what is over it
    rules: list[Rule] = field(default_factory=list)  # of a display


def find_passages(column: Column, rules: Sequence[Rule], style: DocumentStyle) -> Iterator[Passage | Region]:
    regions = sorted((item for item in column.items if isinstance(item, Region)), key=lambda r: (r.y0 + r.y1, r.x0))
    rules = [rule for rule in rules if rule.x1 > column.x0 - style.size and rule.x0 < column.x1 + style.size]
    lines = build_lines(fragments_in(item for item in column.items if isinstance(item, Row)), rules)
    if not lines:
        yield from regions
        return
    margins = measure_margins(lines, column, style)
    for region in [*regions, None]:
        count = sum(line.y0 + line.y1 < region.y0 + region.y1 for line in lines) if region else len(lines)
        body, notes = split_notes(lines[:count], rules, margins, style)
        for passage in _marked(list(_body_passages(body, margins, style)), margins):
            yield _with_rules(passage, rules)
        yield from (Passage(Role.NOTE, note, margins) for note in notes)
        lines = lines[count:]
        if region:
            yield region


def _with_rules(passage: Passage, rules: Sequence[Rule]) -> Passage | Region:
    if passage.role not in (Role.DISPLAY, Role.TABLE):
        return passage
    box, em = around(passage.lines), passage.lines[0].size
    reach = box.grown(em, 0.6 * em)
    passage.rules = [r for r in rules if reach.holds(r) and reach.x0 < r.x0 and r.x1 < reach.x1]
    if passage.role is Role.DISPLAY:
        return passage
    glyphs = sorted((glyph for line in passage.lines for glyph in line.glyphs), key=lambda glyph: glyph.order)
    return Region(Kind.TABLE, *box, glyphs[0].order, find_fragments(glyphs), [r for r in rules if reach.holds(r)])


def _marked(passages: list[Passage], margins: Margins) -> list[Passage]:
    for before, passage in zip([None, *passages], passages, strict=False):
        passage.opens = before is None
        passage.spaced_above = before is None or margins.spaced(before.lines[-1], passage.lines[0])
    for before, passage, after in zip(passages, passages[1:], passages[2:], strict=False):
        line, text = passage.lines[0], after.lines[0]
        nearer = text.baseline - line.baseline < 0.9 * (line.baseline - before.lines[-1].baseline)
        upright = after.role is Role.PROSE and not text.glyphs[len(text.glyphs) // 2].symbol.font.italic
        passage.leads_text = nearer and upright and before.lines[-1].text.endswith(".") and not margins.at_right(line)
    if passages:
        passages[-1].closes = True
    return passages


def _body_passages(lines: list[Line], margins: Margins, style: DocumentStyle) -> Iterator[Passage]:
    roles = [Role.DISPLAY if shown else Role.PROSE for shown in find_displays(lines, margins, style)]
    for start, end in find_unruled_tables(lines):
        roles[start:end] = [Role.TABLE] * (end - start)
    for start, end in find_steps(lines):
        roles[start:end] = [Role.STEPS] * (end - start)
    if not style.font.monospace:
        for start, end in _code_stretches(lines, margins):
            roles[start:end] = [Role.CODE] * (end - start)
    for role, pairs in groupby(zip(roles, lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if role is Role.PROSE:
            yield from (Passage(role, paragraph, margins) for paragraph in find_paragraphs(run, margins))
        elif role is Role.DISPLAY:
            starts = [0, *(i for i in range(1, len(run)) if parted(run[i - 1], run[i], margins))]
            yield from (Passage(role, run[a:b], margins) for a, b in zip(starts, [*starts[1:], None], strict=True))
        else:
            yield Passage(role, run, margins)


_ADDRESS = re.compile(r"\S*(?:@|://|www\.)\S*|\{.*\}@\S+")
# Comments and line numbers may be set in another font.
CODE_SHARE = 0.8


def _code_stretches(lines: list[Line], margins: Margins) -> Iterator[tuple[int, int]]:
    start = 0
    typed_lines = [is_typewritten(line) for line in lines]
    for index in range(1, len(lines) - 1):  # a blank line has nothing but its number
        if typed_lines[index - 1] and lines[index].text.isdigit():
            typed_lines[index] = typed_lines[index + 1] or lines[index + 1].text.isdigit()
    for typed, group in groupby(typed_lines):
        end = start + len(list(group))
        if typed:
            first, last = start, end
            # A paragraph can start or end with a line that is all code.
            if (
                start
                and not margins.spaced(lines[start - 1], lines[start])
                and _fills(lines[start - 1], lines[start], margins)
            ):
                while first < end and (first == start or not margins.spaced(lines[first - 1], lines[first])):
                    first += 1
            if (
                end < len(lines)
                and last - first == 1
                and not margins.spaced(lines[end - 1], lines[end])
                and margins.at_right(lines[first])
            ):
                last -= 1
            if first < last and not all(_ADDRESS.fullmatch(line.text.replace(", ", ",")) for line in lines[first:last]):
                yield first, last
        start = end


def _fills(line: Line, following: Line, margins: Margins) -> bool:
    return margins.right - line.x1 < min(following.width, 8 * line.size) and not line.text.endswith(":")


def is_typewritten(line: Line) -> bool:
    glyphs = line.glyphs
    if not (glyphs[-1].symbol.font.monospace or glyphs[0].symbol.font.monospace):
        return False
    number = re.match(r"\d*", line.text)
    glyphs = glyphs[number.end() if number and number.end() < len(glyphs) else 0 :]
    letters = [g for g in glyphs if g.symbol.text.isalnum()] or glyphs
    return sum(g.symbol.font.monospace for g in letters) >= (
        CODE_SHARE if glyphs[0].symbol.font.monospace else 1
    ) * len(letters)

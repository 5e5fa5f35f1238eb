"""What is usual in one document, measured on a fixed sample of its pages."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from untypeset.fonts.symbol import Font
from untypeset.geometry import Box, Boxed
from untypeset.layout.line import Line
from untypeset.layout.running import RunningLines, find_running_lines
from untypeset.layout.sheet import Sheet

# A fragment with this many letters in words is a line of running text.
BODY_LETTERS = 25
MIN_BODY_LINES = 15
DEFAULT_LEADING_EM = 1.2


@dataclass(frozen=True, slots=True)
class DocumentStyle:
    size: float = 10.0
    font: Font = field(default_factory=lambda: Font(""))
    leading_em: float = DEFAULT_LEADING_EM
    measure: float = 0.0  # the width of a full line of body text
    running: RunningLines = field(default_factory=RunningLines)
    decorations: frozenset[Box] = frozenset()  # logos and bars that stand on most pages
    outline: dict[int, dict[str, int]] = field(default_factory=dict)  # by page, each title's depth


def sample_pages(page_count: int) -> list[int]:
    """The first page, and two pairs of facing pages: running heads differ between left and right."""
    middle = max(4, page_count // 4 * 2)
    return [number for number in (1, 2, 3, middle, middle + 1) if number <= page_count]


def measure_style(sheets: Sequence[Sheet], outline: dict[int, dict[str, int]]) -> DocumentStyle:
    fragments = [fragment for sheet in sheets for fragment in sheet.fragments]
    text = [f for f in fragments if f.prose >= BODY_LETTERS]
    if len(text) < MIN_BODY_LINES:  # slides, say
        text = [f for f in fragments if f.prose >= BODY_LETTERS // 3] or fragments
    if not text:
        return DocumentStyle(outline=outline)
    size = _body_size(text)
    body = [fragment for fragment in text if round(fragment.size, 1) == size]
    fonts = Counter(glyph.symbol.font for fragment in body for glyph in fragment.glyphs[::8])
    steps = Counter(round((b.baseline - a.baseline) / size, 2) for a, b in pairwise(body) if a.text[-1] != ".")
    leadings = [step for step, _ in steps.most_common() if 0.9 < step < 2.6]
    widths = Counter(round(fragment.width) for fragment in body)
    return DocumentStyle(
        size=size,
        font=fonts.most_common(1)[0][0],
        leading_em=leadings[0] if leadings else DEFAULT_LEADING_EM,
        measure=max(widths, key=lambda width: widths[width] * width),
        running=find_running_lines(sheets, size),
        decorations=_decorations(sheets),
        outline=outline,
    )


def _body_size(text: list[Line]) -> float:
    """The size that covers most paper: references and footnotes can have more letters than the body."""
    area: dict[float, float] = defaultdict(float)
    for fragment in text:
        area[round(fragment.size, 1)] += fragment.width * fragment.size**2
    return max(area, key=area.__getitem__)


def rounded(item: Boxed) -> Box:
    return Box(round(item.x0), round(item.y0), round(item.x1), round(item.y1))


def _decorations(sheets: Sequence[Sheet]) -> frozenset[Box]:
    counts = Counter(
        box for sheet in sheets for box in {rounded(s) for s in sheet.ink.shapes[:200] if _at_edge(s, sheet)}
    )
    return frozenset(box for box, count in counts.items() if count >= max(2, len(sheets) // 2))


def _at_edge(shape: Boxed, sheet: Sheet) -> bool:
    page = sheet.ink.box
    inner = page.grown(-0.1 * page.width, -0.13 * page.height)
    return not inner.holds(shape)

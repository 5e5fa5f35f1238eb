"""Find where a table's columns part."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise

from untypeset.layout.line import Line

# A gap this wide is no word space, however loose.
SURE_GAP_EM = 0.85
SLACK_POINTS = 0.3
# Two headings make two columns, even if several rows have one cell under both.
HEADER_VOTES = 3.0


def find_separators(rows: Sequence[Sequence[Line]], ruled: Sequence[float] = ()) -> list[float]:
    """Each gap in a row votes for a separator inside it, and each chunk against one through it."""
    gaps = [(a.x1, b.x0, _vote(a, b, row is rows[0])) for row in rows for a, b in pairwise(row) if b.x0 > a.x1]
    chunks = [(c.x0 + SLACK_POINTS, c.x1 - SLACK_POINTS, _veto(c, row)) for row in rows for c in row]
    edges = sorted({round(x, 1) for chunk in chunks for x in chunk[:2]})
    places = [(a + b) / 2 for a, b in pairwise(edges) if b - a > 2.5 * SLACK_POINTS]
    against = _coverage(places, chunks)
    separators = list(ruled)
    while gaps := [
        gap for gap in gaps if not any(gap[0] - SLACK_POINTS <= x <= gap[1] + SLACK_POINTS for x in separators)
    ]:
        margins = [
            (votes - 1.001 * vetoes, place)
            for place, votes, vetoes in zip(places, _coverage(places, gaps), against, strict=False)
            if votes > max(vetoes - 0.01, 0.1)
        ]
        if not margins:
            break
        separators.append(max(margins, key=lambda margin: margin[0])[1])
    return sorted(separators)


def _vote(left: Line, right: Line, in_header: bool) -> float:
    """A narrow gap says less, and less still between the words of a justified cell."""
    gap = (right.x0 - left.x1) / left.size
    if left.prose and right.prose and right.text[0].islower() and gap < 2 * SURE_GAP_EM:
        return 0.35
    return (HEADER_VOTES if in_header else 1.0) if gap > SURE_GAP_EM else 0.7


def _veto(chunk: Line, row: Sequence[Line]) -> float:
    """A title across the table stands alone in its row, and says little about the columns."""
    return 0.3 if len(row) == 1 and not chunk.text[:1].islower() else 1.0


def _coverage(places: list[float], spans: list[tuple[float, float, float]]) -> list[float]:
    """At each place, the summed weight of the spans that cover it."""
    steps = [0.0] * (len(places) + 1)
    for start, end, weight in spans:
        if end > start:
            steps[bisect(places, start)] += weight
            steps[bisect(places, end)] -= weight
    return list(accumulate(steps))

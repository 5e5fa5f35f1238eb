"""Find where a table's columns part."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise

from untypeset.layout.line import Line

# A gap this wide is no word space, however loose.
SURE_GAP_EM = 0.85
SLACK_POINTS = 0.3


def find_separators(rows: Sequence[Sequence[Line]], ruled: Sequence[float] = ()) -> list[float]:
    """Each gap in a row votes for a separator inside it, and each chunk against one through it."""
    gaps = [(a.x1, b.x0, b.x0 - a.x1 > SURE_GAP_EM * a.size) for row in rows for a, b in pairwise(row) if b.x0 > a.x1]
    # A chunk alone in its row is a title across the table, or a cell's second line: it says little.
    chunks = [(c.x0 + SLACK_POINTS, c.x1 - SLACK_POINTS, 1.0 if len(row) > 1 else 0.3) for row in rows for c in row]
    edges = sorted({round(x, 1) for chunk in chunks for x in chunk[:2]})
    places = [(a + b) / 2 for a, b in pairwise(edges) if b - a > 2.5 * SLACK_POINTS]
    against = _coverage(places, chunks)
    separators = list(ruled)
    while gaps := [
        gap for gap in gaps if not any(gap[0] - SLACK_POINTS <= x <= gap[1] + SLACK_POINTS for x in separators)
    ]:
        votes = _coverage(places, [(start, end, 1.0 if sure else 0.7) for start, end, sure in gaps])
        best = max(
            range(len(places)), key=lambda i: (votes[i] - 1.001 * against[i]) if votes[i] > 0.1 else -1e9, default=None
        )
        if best is None or votes[best] < max(against[best] - 0.01, 0.1):
            break
        separators.append(places[best])
    return sorted(separators)


def _coverage(places: list[float], spans: list[tuple[float, float, float]]) -> list[float]:
    """At each place, the summed weight of the spans that cover it."""
    steps = [0.0] * (len(places) + 1)
    for start, end, weight in spans:
        if end > start:
            steps[bisect(places, start)] += weight
            steps[bisect(places, end)] -= weight
    return list(accumulate(steps))

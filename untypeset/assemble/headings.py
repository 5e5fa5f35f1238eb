"""Give each heading its depth, from its number, its look and the PDF's outline."""

from collections import Counter, defaultdict
from dataclasses import replace

from untypeset.document import RUN_IN_SIZE, Block, Heading, Look, Text
from untypeset.numbering import COMMON_SECTIONS, SECTION_NUMBER, section_depth

TITLE_LEVEL = 1


def with_levels(blocks: list[Block]) -> list[Block]:
    blocks = _with_chapter_labels_joined(blocks)
    headings = [block for block in blocks if isinstance(block, Heading) and block.level != TITLE_LEVEL]
    numbered = _numbered_depths(headings)
    by_look = _depths_by_look(headings, numbered)
    levels = {}
    parent = 0  # the depth of the last heading that was numbered or stood alone
    for heading, depth in zip(headings, numbered, strict=True):
        if heading.text.lower() == "abstract":
            parent = depth = 1
        elif not depth and heading.look and heading.look.size == RUN_IN_SIZE:
            depth = parent + 1
        else:
            parent = depth = depth or (by_look[heading.look] if heading.look else heading.level - TITLE_LEVEL)
        levels[heading.id] = depth + TITLE_LEVEL
    return [replace(b, level=levels[b.id]) if isinstance(b, Heading) and b.id in levels else b for b in blocks]


def _with_chapter_labels_joined(blocks: list[Block]) -> list[Block]:
    """A "Chapter 3" on a line of its own is the number of the heading under it."""
    joined: list[Block] = []
    for block in blocks:
        label = joined[-1] if joined else None
        if isinstance(block, Heading) and isinstance(label, Heading) and _labels(label, block):
            spans = (*label.spans, Text(": "), *block.spans)
            joined[-1] = replace(block, id=label.id, spans=spans, places=label.places + block.places, level=2)
        else:
            joined.append(block)
    return joined


def _labels(label: Heading, title: Heading) -> bool:
    number = SECTION_NUMBER.fullmatch(label.text)
    return bool(number and number["named"]) and not SECTION_NUMBER.match(title.text)


def _numbered_depths(headings: list[Heading]) -> list[int | None]:
    """Under Roman sections, as the APS and the IEEE set them, letters and then digits number the next depths."""
    roman = sum(heading.text.startswith(("I. ", "II. ", "III. ", "IV. ")) for heading in headings) >= 2
    depths = [section_depth(heading.text, under_roman=roman) for heading in headings]
    votes = _votes(headings, depths)
    return [depth and _unless_outvoted(h, depth, votes) for h, depth in zip(headings, depths, strict=True)]


def _unless_outvoted(heading: Heading, depth: int, votes: dict[Look, Counter[int]]) -> int:
    """A lone letter or number may stand at any depth: where the headings of its look agree on another, they decide."""
    number = SECTION_NUMBER.match(heading.text)
    if not (heading.look and number) or number["dotted"] or number["named"]:
        return depth
    usual, count = votes[heading.look].most_common(1)[0]
    return usual if count >= 2 * votes[heading.look][depth] else depth


def _votes(headings: list[Heading], depths: list[int | None]) -> dict[Look, Counter[int]]:
    votes: dict[Look, Counter[int]] = defaultdict(Counter)
    for heading, depth in zip(headings, depths, strict=True):
        if depth and heading.look:
            votes[heading.look][depth] += 1
    return votes


def _depths_by_look(headings: list[Heading], numbered: list[int | None]) -> dict[Look, int]:
    """A look takes the depth of the numbered or outlined headings that share it, or else goes by its prominence."""
    votes = _votes(headings, numbered)
    votes = votes | {
        look: v for look, v in _votes(headings, [h.outline_depth for h in headings]).items() if look not in votes
    }
    known = {look: min(counts, key=lambda depth: (-counts[depth], depth)) for look, counts in votes.items()}
    counts = Counter(heading.look for heading in headings if heading.look)
    depths: dict[Look, int] = {}
    deepest = 0
    for look in sorted(counts, reverse=True):
        if look in known:
            depths[look] = known[look]
        else:
            lesser = [depth for other, depth in known.items() if other < look]
            depths[look] = min([deepest + 1, *lesser])
        # A look that is used once and outranks the sections, such as a subtitle's, opens no level of its own.
        if look in known or counts[look] > 1 or deepest or max(counts.values()) == 1:
            deepest = max(deepest, depths[look])
    for heading in headings:
        if heading.look and counts[heading.look] == 1 and COMMON_SECTIONS.fullmatch(heading.text):
            depths[heading.look] = 1
    return depths

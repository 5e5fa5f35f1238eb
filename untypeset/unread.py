"""Marks that stand in the place of what could not be read."""

from collections.abc import Iterable

from untypeset.document import Block, Page, Place, Unread
from untypeset.geometry import Box

# A page that could not even be loaded has no known size.
NO_BOX = Box(0, 0, 0, 0)


def unread_page(number: int, reason: str) -> Page:
    return Page.of(number, [Unread(reason, places=(Place(number, NO_BOX),))])


def unread_pages(blocks: Iterable[Block]) -> dict[str, list[int]]:
    """For each reason, the pages that hold a mark."""
    pages: dict[str, set[int]] = {}
    for block in blocks:
        if isinstance(block, Unread):
            pages.setdefault(block.reason, set()).update(place.page for place in block.places)
    return {reason: sorted(numbers) for reason, numbers in pages.items()}


def name_pages(numbers: list[int]) -> str:
    """Sorted numbers in words: `page 3`, `pages 1-4, 7`."""
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    return ("page " if len(numbers) == 1 else "pages ") + ", ".join(runs)

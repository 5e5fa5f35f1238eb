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

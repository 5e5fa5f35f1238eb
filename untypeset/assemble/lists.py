"""Nest list items by how far they are set in, across columns and pages."""

from dataclasses import replace

from untypeset.document import Block, Heading, ListItem, Paragraph

# The text of a nested item starts at least this much further in; a further paragraph starts this close to its item.
MIN_NESTING_POINTS = 7
SAME_INSET_POINTS = 4


def with_lists_nested(blocks: list[Block]) -> list[Block]:
    insets: list[float] = []  # of the items that are open
    nested: list[Block] = []
    for block in blocks:
        if isinstance(block, ListItem) and block.inset is not None:
            insets = [inset for inset in insets if inset < block.inset - MIN_NESTING_POINTS]
            nested.append(replace(block, depth=len(insets)))
            insets.append(block.inset)
        elif type(block) is Paragraph and block.inset is not None and not block.floats:
            insets = [inset for inset in insets if inset < block.inset + SAME_INSET_POINTS]
            further = insets and insets[-1] > max(block.inset - SAME_INSET_POINTS, SAME_INSET_POINTS)
            nested.append(_as_further_paragraph(block, len(insets) - 1) if further else block)
            insets = insets if further else []
        else:
            nested.append(block)
            insets = [] if isinstance(block, Heading | Paragraph) else insets
    return nested


def _as_further_paragraph(block: Paragraph, depth: int) -> ListItem:
    return ListItem(block.spans, marker=None, depth=depth, id=block.id, places=block.places, doubt=block.doubt)

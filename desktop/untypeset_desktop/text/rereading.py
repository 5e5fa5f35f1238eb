"""Match a second reading of part of a page to the blocks of the first."""

from collections.abc import Sequence
from dataclasses import replace

from untypeset.assemble import assemble
from untypeset.document import Block, Figure, Formula, Furniture, InlineFormula, Located, Page


def markdown_of(blocks: Sequence[Block]) -> str:
    return assemble([Page.of(1, blocks)]).to_markdown().strip()


def replacements(old: Sequence[Located], read: Sequence[Block]) -> dict[str, str]:
    """New Markdown by id. An old block that nothing matches is left out, and so stays as it is."""
    read = [block for block in read if not isinstance(block, Figure | Furniture)]
    if not read:
        return {}
    if len(old) == 1:
        return {old[0].id: _in_place_of(old[0], read)}
    shares: dict[str, list[Block]] = {}
    for block in read:
        owners = [item.id for item in old if _same_place(item, block)]
        # Of several blocks that are now read as one, the first takes the text and the others go.
        for owner in owners:
            shares.setdefault(owner, []).extend([block] * (owner == owners[0]))
    return {item.id: _in_place_of(item, shares[item.id]) for item in old if item.id in shares}


def _in_place_of(old: Located, read: Sequence[Block]) -> str:
    if isinstance(old, InlineFormula):
        parts = (f"${' '.join(b.latex.split())}$" if isinstance(b, Formula) else markdown_of([b]) for b in read)
        return " ".join(parts)
    if isinstance(old, Formula) and len(read) == 1 and isinstance(new := read[0], Formula):
        return markdown_of([_numbered_like(old, new)])
    return markdown_of(read)


def _numbered_like(old: Formula, new: Formula) -> Formula:
    """A reader that is shown one formula may pass over its number."""
    tags = [line.tag for line in old.lines]
    if any(line.tag for line in new.lines):
        return new
    if len(tags) != len(new.lines):
        tags = [*[None] * (len(new.lines) - 1), next(filter(None, tags), None)]
    return replace(new, lines=tuple(line._replace(tag=tag) for line, tag in zip(new.lines, tags, strict=True)))


def _same_place(a: Located, b: Located) -> bool:
    return any(p.page == q.page and (p.box.holds(q.box) or q.box.holds(p.box)) for p in a.places for q in b.places)

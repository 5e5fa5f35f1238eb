"""Follow each block through the user's edits, and bring in new pages without disturbing them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from untypeset.document import Document, Place
from untypeset_desktop.text.splices import Splice, differences, merged, moved

# The id of what follows the last block.
TAIL = ""


class Piece(NamedTuple):
    """A block as the converter wrote it, with the gap before it. `start` is its offset in the converter's text."""

    id: str
    places: tuple[Place, ...]
    start: int
    written: str


def cut(document: Document, text: str, ranges: Mapping[str, tuple[int, int]]) -> list[Piece]:
    pieces, start = [], 0
    for block in sorted((block for block in document.blocks if block.id in ranges), key=lambda b: ranges[b.id][1]):
        end = ranges[block.id][1]
        pieces.append(Piece(block.id, block.places, start, text[start:end]))
        start = end
    return [*pieces, Piece(TAIL, (), start, text[start:])]


class TrackedText:
    """`text` is as edited, and `written` as the converter last wrote it. Offsets count Python's characters."""

    def __init__(self) -> None:
        self.text = self.written = ""
        self._ranges: Mapping[str, tuple[int, int]] = {}
        self._pieces = [Piece(TAIL, (), 0, "")]
        self._bounds = [0, 0]

    def edit(self, splice: Splice) -> None:
        """Record what the user did. What is typed at the end of a block belongs to that block."""
        self.text = self.text[: splice.start] + splice.text + self.text[splice.end :]
        inner = (moved(bound, [splice], past_insertion=True) for bound in self._bounds[1:-1])
        self._bounds = [0, *inner, len(self.text)]

    def range_of(self, id_: str) -> tuple[int, int] | None:
        """Where a block or an inline formula is now; None if it has been deleted, or is not in the text."""
        if id_ not in self._ranges:
            return None
        start, end = self._ranges[id_]
        index, piece = next((i, p) for i, p in enumerate(self._pieces) if end <= p.start + len(p.written))
        offset = self._bounds[index]
        edits = differences(piece.written, self.text[offset : self._bounds[index + 1]])
        is_block = piece.id == id_
        start = moved(start - piece.start, edits, past_insertion=not is_block)
        end = moved(end - piece.start, edits, past_insertion=is_block)
        return (offset + start, offset + end) if start < end else None

    def update(self, document: Document, text: str, ranges: Mapping[str, tuple[int, int]]) -> list[Splice]:
        """Take the converter's newer text, and give the splices that bring an editor into step with it."""
        pieces = cut(document, text, ranges)
        before = [self.text[start:end] for start, end in pairwise(self._bounds)]
        sources = _sources(self._pieces, pieces)
        after = []
        for piece in pieces:
            base = "".join(self._pieces[index].written for index in sources[piece.id])
            after.append(merged(base, "".join(before[index] for index in sources[piece.id]), piece.written))
        splices = self._splices_to([piece.id for piece in pieces], before, after)
        self.text, self.written, self._ranges = "".join(after), text, ranges
        self._pieces, self._bounds = pieces, list(accumulate(map(len, after), initial=0))
        return splices

    def _splices_to(self, ids: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[Splice]:
        splices = []
        matcher = SequenceMatcher(None, [piece.id for piece in self._pieces], ids, autojunk=False)
        for kind, i, j, k, m in matcher.get_opcodes():
            if kind == "equal":
                pairs = list(zip(self._bounds[i:j], before[i:j], after[k:m], strict=True))
            else:
                pairs = [(self._bounds[i], "".join(before[i:j]), "".join(after[k:m]))]
            splices += [splice.shifted(offset) for offset, old, new in pairs for splice in differences(old, new)]
        return splices


def _sources(old: Sequence[Piece], new: Sequence[Piece]) -> dict[str, list[int]]:
    """For each new piece, the old pieces that it is made of.

    A block that has been joined to an earlier one has lost its id, but its place on the page tells where it went.
    One that has left the text goes with its neighbour, so that edits to it are kept.
    """
    ids = {piece.id for piece in new}
    owners = {place: piece.id for piece in new for place in piece.places}
    sources = defaultdict(list)
    owner = new[0].id
    for index, piece in enumerate(old):
        owner = piece.id if piece.id in ids else next((owners[p] for p in piece.places if p in owners), owner)
        sources[owner].append(index)
    return sources

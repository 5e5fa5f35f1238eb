"""Make one Document of the pages read so far. A pure function, cheap enough to run as each page arrives."""

from collections.abc import Iterable

from untypeset.assemble.flow import joined
from untypeset.assemble.footnotes import tie_footnotes
from untypeset.assemble.headings import with_levels
from untypeset.assemble.hyphens import with_hyphens_settled
from untypeset.assemble.lists import with_lists_nested
from untypeset.document import Document, Page


def assemble(pages: Iterable[Page]) -> Document:
    body, footnotes = tie_footnotes(sorted(pages, key=lambda page: page.number))
    return Document(tuple(with_levels(with_hyphens_settled(with_lists_nested(joined(body)) + footnotes))))

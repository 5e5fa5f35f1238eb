"""The plain library call. It stays in the caller's process, and never uses the network."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from untypeset.document import Document, Page
from untypeset.errors import describe
from untypeset.job import ALL_PAGES, Device, Job, PageRanges, parse_pages
from untypeset.unread import unread_page
from untypeset_models.errors import ModelError

if TYPE_CHECKING:
    from untypeset.pixels.reader import PixelReader
    from untypeset.reading import ReaderChoice


def convert(
    path: str | os.PathLike[str],
    *,
    pages: str | Iterable[int] | None = None,
    reader: "ReaderChoice" = "auto",
    device: Device = "auto",
    password: str | None = None,
    pictures: bool = True,
) -> Document:
    """Read a PDF. `pages` is a list such as "1-3,7", or numbers counted from 1.

    Raises InputError for a file that cannot be opened, and ModelError where a page needs the model and it is not
    installed or cannot run on `device`. A page that fails is an Unread block in its place.
    """
    from untypeset.assemble import assemble
    from untypeset.reading import ReaderChoice

    for value, choices in (reader, get_args(ReaderChoice)), (device, get_args(Device)):
        if value not in choices:
            raise ValueError(f"{value!r} is not one of {choices}")
    return assemble(list(_read(Job(Path(path), password, _ranges(pages), reader, device, pictures))))


def _ranges(pages: str | Iterable[int] | None) -> PageRanges:
    if pages is None:
        return ALL_PAGES
    return parse_pages(pages) if isinstance(pages, str) else tuple(range(number, number + 1) for number in pages)


def _read(job: Job) -> Iterator[Page]:
    from untypeset.reading import OpenPdf

    @cache
    def model() -> "PixelReader":
        from untypeset.pixels.reader import PixelReader

        return PixelReader(job.device)

    with closing(OpenPdf(job.path, job.password)) as pdf:
        numbers = job.page_numbers(pdf.page_count)
        style = pdf.style()
        for number in numbers:
            try:
                draft = pdf.draft(number, style, job.reader, job.pictures)
                page = draft.finish(lambda region: model().read(region, pictures=job.pictures))
            except ModelError:
                raise
            except Exception as error:
                page = unread_page(number, f"the reader failed ({describe(error)})")
            yield page

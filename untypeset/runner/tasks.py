"""The work that runs inside the runner's processes. Each process keeps its last file open, and its model loaded."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pymupdf

from untypeset.document import Block, Page, Reader, Unread
from untypeset.job import Device, Job
from untypeset.layout.style import DocumentStyle
from untypeset.pixels.region import PixelRegion
from untypeset.reading import OpenPdf

if TYPE_CHECKING:
    from untypeset.pixels.reader import PixelReader

Opener = Callable[[Path, str | None], OpenPdf]

NEEDS_MODEL = "it needs the model"


@dataclass(frozen=True, slots=True)
class Source:
    """One reading of a file. `serial` makes a later one open it afresh, since it may have changed."""

    job: Job
    serial: int
    opener: Opener = field(compare=False)


class Drafted(NamedTuple):
    """Where `needs_model`, the page has marks in the place of its pixels."""

    page: Page
    needs_model: bool


_last_opened: dict[Source, OpenPdf] = {}


def _open(source: Source) -> OpenPdf:
    if source not in _last_opened:
        # A file that is merely dropped stays in a cycle, and MuPDF keeps the fonts and pictures even of a closed one.
        if _last_opened:
            _last_opened.popitem()[1].close()
            pymupdf.TOOLS.store_shrink(100)
        _last_opened[source] = source.opener(source.job.path, source.job.password)
    return _last_opened[source]


def wake() -> None:
    """Receiving this call makes a new process import the readers."""


def count_pages(source: Source) -> int:
    return _open(source).page_count


def measure_style(source: Source) -> DocumentStyle:
    return _open(source).style()


def read_glyphs(source: Source, number: int, style: DocumentStyle) -> Drafted:
    """Pixels stay behind. The model's process makes them again when their turn comes, so they never pile up."""
    draft = _open(source).draft(number, style, source.job.reader, source.job.pictures)
    page = draft.finish(lambda region: [Unread(NEEDS_MODEL, places=(region.place,), reader=Reader.MODEL)])
    return Drafted(page, draft.needs_model)


@lru_cache(maxsize=1)
def _model(device: Device) -> "PixelReader":
    from untypeset.pixels.reader import PixelReader

    return PixelReader(device)


def load_model(device: Device) -> str:
    """Gives the name of the device in use."""
    return _model(device).device


def fetch_model(device: Device, note: Callable[[tuple[str, int, int]], None], source: Path | None = None) -> None:
    """With a `source` folder, the network is not used."""
    from untypeset_export import export_model
    from untypeset_models.cuda import best_device

    export_model(device=best_device() if device == "auto" else device, source=source, progress=lambda *step: note(step))


def read_crop(region: PixelRegion, device: Device) -> list[Block]:
    return _model(device).read(region, pictures=False)


def read_pixels(source: Source, number: int, style: DocumentStyle, note: Callable[[str], None]) -> tuple[Page, str]:
    """Gives the page, and the name of the device that read it."""
    job = source.job
    model = _model(job.device)
    draft = _open(source).draft(number, style, job.reader, job.pictures)
    return draft.finish(lambda region: model.read(region, on_text=note, pictures=job.pictures)), model.device

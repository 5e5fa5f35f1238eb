"""One file on its way through the runner, and what the runner reports."""

from collections import deque
from dataclasses import dataclass, field

from untypeset.document import Block, Page
from untypeset.errors import UntypesetError
from untypeset.job import Device, Job
from untypeset.layout.style import DocumentStyle
from untypeset.pixels.region import PixelRegion
from untypeset.runner.tasks import Source


@dataclass(eq=False, slots=True)
class Conversion:
    """`numbers` are the pages asked for, `waiting` those that no worker has yet, and `pages` those that are read."""

    source: Source
    style: DocumentStyle = field(default_factory=DocumentStyle)
    measured: bool = False
    numbers: list[int] = field(default_factory=list)
    waiting: deque[int] = field(default_factory=deque)
    pages: dict[int, Page] = field(default_factory=dict)

    @property
    def job(self) -> Job:
        return self.source.job


@dataclass(eq=False, frozen=True, slots=True)
class Crop:
    """Pixels for the model that are no part of a conversion: a snip, or a box on a page."""

    region: PixelRegion
    device: Device


@dataclass(frozen=True, slots=True)
class CropRead:
    """Where the model could not read it, the one block is a mark."""

    crop: Crop
    blocks: list[Block]


@dataclass(frozen=True, slots=True)
class Opened:
    conversion: Conversion


@dataclass(frozen=True, slots=True)
class PageRead:
    conversion: Conversion
    page: Page


@dataclass(frozen=True, slots=True)
class Finished:
    """Every page asked for is in `conversion.pages`, if only as a mark."""

    conversion: Conversion


@dataclass(frozen=True, slots=True)
class Failed:
    conversion: Conversion
    error: UntypesetError


@dataclass(frozen=True, slots=True)
class ModelNeeded:
    """The model is not installed. Pages that need it wait for `Runner.fetch_model` or `Runner.go_without_model`."""


@dataclass(frozen=True, slots=True)
class FetchProgress:
    """`total` is 0 where it is not known."""

    step: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class ModelRunning:
    """Sent before the model's first page, and again if it moves to another device."""

    device: str


@dataclass(frozen=True, slots=True)
class ModelStarted:
    conversion: Conversion
    number: int


@dataclass(frozen=True, slots=True)
class ModelWriting:
    """The next piece of what the model writes for a page."""

    conversion: Conversion
    number: int
    text: str


@dataclass(frozen=True, slots=True)
class ModelFailed:
    """The model cannot be fetched or loaded, so the pages that need it are marked."""

    message: str


ModelEvent = ModelNeeded | FetchProgress | ModelRunning | ModelStarted | ModelWriting | ModelFailed
Event = Opened | PageRead | Finished | Failed | CropRead | ModelEvent

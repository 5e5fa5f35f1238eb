"""One open file: how far it has been read, and its text."""

import time
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from untypeset.errors import UntypesetError
from untypeset.job import Job
from untypeset.wording import counted
from untypeset_desktop.papers.converter import Snapshot
from untypeset_desktop.papers.journal import Saved
from untypeset_desktop.papers.markdown_file import digest_of
from untypeset_desktop.text.manuscript import Manuscript

# The time left goes by the last few pages, since scans among them take a thousand times longer.
PAGES_TIMED = 12


class State(Enum):
    WAITING = auto()
    READING = auto()
    DONE = auto()
    FAILED = auto()


@dataclass(eq=False, slots=True)
class Paper:
    """`stamp` tells whether the file has changed since. `top` is where its text was scrolled to."""

    job: Job
    stamp: int = 0
    state: State = State.WAITING
    error: UntypesetError | None = None
    page_count: int = 0
    pages_read: int = 0
    snapshot: Snapshot | None = None
    manuscript: Manuscript = field(default_factory=Manuscript)
    journal: Path | None = None
    saved: Saved | None = None
    top: int = 0
    page_in_view: int = 1
    read_at: deque[float] = field(default_factory=lambda: deque(maxlen=PAGES_TIMED))

    @property
    def name(self) -> str:
        return self.job.path.name

    @property
    def converting(self) -> bool:
        return self.state in (State.WAITING, State.READING)

    @property
    def can_go_on(self) -> bool:
        return not self.converting and (self.pages_read < self.page_count or not self.page_count)

    @property
    def figures(self) -> dict[str, bytes]:
        return self.snapshot.markdown.files if self.snapshot else {}

    @property
    def has_unsaved_edits(self) -> bool:
        if not self.saved:
            return self.manuscript.text != self.manuscript.tracked.written or bool(self.manuscript.pending)
        return digest_of(self.manuscript.text) != self.saved.digest and set(self.manuscript.edits()) != set(
            self.saved.edits
        )

    def count_page(self) -> None:
        self.pages_read += 1
        self.read_at.append(time.monotonic())

    def progress(self) -> str:
        if self.error:
            return str(self.error)
        if self.state is State.WAITING:
            return "Waiting"
        if self.state is State.READING:
            return f"{self.pages_read} of {counted(self.page_count, 'page')}{self._time_left()}"
        if self.can_go_on or not self.snapshot:
            return f"{self.pages_read} of {counted(self.page_count, 'page')} read" if self.page_count else "Stopped"
        return f"{counted(self.page_count, 'page')}, {counted(self.snapshot.atlas.formula_count, 'formula')}"

    def _time_left(self) -> str:
        if len(self.read_at) < 2:
            return ""
        seconds = (self.page_count - self.pages_read) * (self.read_at[-1] - self.read_at[0]) / (len(self.read_at) - 1)
        return f", {max(seconds, 1):.0f} s left" if seconds < 90 else f", {seconds / 60:.0f} min left"

"""Drive the runner from a thread, and assemble the pages there too, so that the window never waits for either."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue

from PySide6.QtCore import QThread, Signal

from untypeset.assemble import assemble
from untypeset.document import Document, Page
from untypeset.errors import UntypesetError, describe
from untypeset.job import Job
from untypeset.runner.conversion import Conversion, Event, Failed, Finished, PageRead
from untypeset.runner.runner import Runner, core_count
from untypeset.saving import figure_folder, stem_for
from untypeset.unread import unread_page
from untypeset.write.markdown import Markdown

# How long a request from the window may wait.
POLL_S = 0.02
# More would hold memory all day to save a moment on one file.
MAX_WORKERS = 4
# Each snapshot assembles the whole document, so it waits this many times its own cost before the next.
SNAPSHOT_REST = 4

STOPPED = "the conversion was stopped"


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The text so far. The `final` one holds every page, if only as a mark."""

    document: Document
    markdown: Markdown
    pages_read: int
    page_count: int
    final: bool


class Converter(QThread):
    """`reported` carries the job, and a Snapshot or one of the runner's events."""

    reported = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._requests: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._runner = Runner(min(core_count(), MAX_WORKERS))
        self._conversion: Conversion | None = None
        self._pages_shown = 0
        self._next_snapshot = 0.0

    def convert(self, job: Job) -> None:
        self._requests.put(lambda: self._begin(job))

    def cancel(self) -> None:
        self._requests.put(self._cancel)

    def fetch_model(self) -> None:
        self._requests.put(self._runner.fetch_model)

    def go_without_model(self) -> None:
        self._requests.put(self._runner.go_without_model)

    def shut_down(self) -> None:
        self._requests.put(None)
        self.wait()

    def run(self) -> None:
        with self._runner as runner:
            runner.warm_up()
            while True:
                if not runner.working or not self._requests.empty():
                    if (request := self._requests.get()) is None:
                        return
                    request()
                for event in runner.poll(POLL_S):
                    self._report(event)
                due = time.monotonic() >= self._next_snapshot or not runner.working
                if due and self._conversion and len(self._conversion.pages) > self._pages_shown:
                    self._snapshot(self._conversion, [], final=False)

    def _begin(self, job: Job) -> None:
        self._cancel()
        self._conversion = self._runner.add(job)
        self._pages_shown, self._next_snapshot = 0, 0.0

    def _cancel(self) -> None:
        if conversion := self._conversion:
            self._runner.cancel(conversion)
            marks = [unread_page(number, STOPPED) for number in conversion.numbers if number not in conversion.pages]
            self._snapshot(conversion, marks, final=True)

    def _report(self, event: Event) -> None:
        if not (conversion := self._conversion) or isinstance(event, PageRead):
            return
        if isinstance(event, Finished):
            self._snapshot(conversion, [], final=True)
            return
        if isinstance(event, Failed):
            self._conversion = None
        self.reported.emit(conversion.job, event)

    def _snapshot(self, conversion: Conversion, marks: list[Page], final: bool) -> None:
        started, job = time.monotonic(), conversion.job
        try:
            document = assemble([*conversion.pages.values(), *marks])
            markdown = document.markdown(figure_folder=figure_folder(stem_for(job.path)))
        except Exception as error:  # A fault of ours in one file must not end the thread.
            self._runner.cancel(conversion)
            failure = UntypesetError(f"{job.path.name} could not be put together ({describe(error)}).")
            self._report(Failed(conversion, failure))
            return
        self._pages_shown = len(conversion.pages)
        self._next_snapshot = time.monotonic() + SNAPSHOT_REST * (time.monotonic() - started)
        self._conversion = None if final else conversion
        self.reported.emit(job, Snapshot(document, markdown, self._pages_shown, len(conversion.numbers), final))

"""Share files and pages out among the workers. It has no thread of its own: all happens inside `poll`."""

import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any, Self

from untypeset.document import Page
from untypeset.errors import InputError, UntypesetError, WorkerError
from untypeset.job import Job
from untypeset.layout.style import DocumentStyle, sample_pages
from untypeset.reading import OpenPdf
from untypeset.runner import tasks
from untypeset.runner.conversion import Conversion, Crop, Event, Failed, Finished, Opened, PageRead
from untypeset.runner.model_queue import ModelQueue, urgency
from untypeset.runner.worker import LONGEST_WAIT_S, Call, StartMethod, Worker, attend
from untypeset.unread import unread_page

# An ordinary page takes a few hundredths of a second, and a plot of a million points several seconds.
PAGE_TIMEOUT_S = 60.0
# One page in hand and one behind it, so that a worker never waits for the parent.
CALLS_AHEAD = 2
# A file that waits for the model holds its other pages in memory, so only this many may wait.
MAX_FILES_WAITING = 16
# A worker's caches and heap grow a little with each file, so after this many a new process takes its place.
FILES_PER_PROCESS = 100


def core_count() -> int:
    """The cores that this process may use, which in a container can be far fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Runner:
    """`jobs` page workers, started as they are needed. "fork" is quicker, and safe only in a caller without threads."""

    def __init__(
        self,
        jobs: int,
        start_method: StartMethod = "spawn",
        page_timeout_s: float = PAGE_TIMEOUT_S,
        opener: tasks.Opener = OpenPdf,
        polite: bool = False,
    ) -> None:
        self._workers = [Worker("the reader", start_method, polite) for _ in range(jobs)]
        self._events: deque[Event] = deque()
        self._model = ModelQueue(Worker("the model", start_method, polite), self._events.append, self._deliver)
        self._page_timeout_s = page_timeout_s
        self._opener = opener
        self._serials = count()
        self._unopened: deque[Conversion] = deque()
        self._active: list[Conversion] = []
        self._open_in: dict[Worker, Conversion] = {}
        self._files_opened: Counter[Worker] = Counter()
        self._in_view: tuple[Conversion, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._workers, self._model.worker):
            worker.stop()

    @property
    def busy(self) -> bool:
        return bool(self._unopened or self._active or self._events)

    @property
    def working(self) -> bool:
        """Whether `poll` has something to wait for. A busy runner has not while it waits for an answer."""
        self._dispatch()
        return bool(self._events) or any(worker.calls for worker in (*self._workers, self._model.worker))

    def warm_up(self) -> None:
        """Start the page workers now, so that the first file need not wait for them."""
        for worker in self._workers:
            worker.submit(Call(tasks.wake, lambda _: None, lambda _: None, self._page_timeout_s))

    def add(self, job: Job, read_before: Iterable[Page] = ()) -> Conversion:
        """With `read_before`, it goes on where an earlier conversion of the same file stopped."""
        if not self._unopened and not self._active:
            self._model.try_again()
        conversion = Conversion(tasks.Source(job, next(self._serials), self._opener))
        conversion.pages = {page.number: page for page in read_before}
        self._unopened.append(conversion)
        return conversion

    def add_crop(self, crop: Crop) -> None:
        self._model.try_again()
        self._model.add_crop(crop)

    def cancel_crop(self, crop: Crop) -> None:
        self._model.cancel(crop)

    def prefer(self, conversion: Conversion, number: int) -> None:
        """Read this file before the others, and from this page on."""
        self._in_view = conversion, number
        if conversion in self._unopened:
            self._unopened.remove(conversion)
            self._unopened.appendleft(conversion)
        conversion.waiting = deque(sorted(conversion.waiting, key=lambda waiting: urgency(waiting, number)))
        self._model.prefer(conversion, number)

    def rest(self) -> None:
        """Give back the memory of the model, and of all page workers but one. They start again when needed."""
        self._model.release()
        for worker in self._workers[1:]:
            if not worker.calls:
                worker.stop()

    def look_for_model_again(self) -> None:
        """The model has been installed or removed behind the runner's back."""
        self._model.release()
        self._model.try_again()

    def cancel(self, conversion: Conversion) -> None:
        """Stop at once. The pages read so far stay in `conversion.pages`."""
        if conversion in self._unopened:
            self._unopened.remove(conversion)
        if conversion in self._active:
            self._active.remove(conversion)
        conversion.waiting.clear()
        for worker in self._workers:
            worker.cancel(conversion)
        self._model.cancel(conversion)
        for event in [event for event in self._events if getattr(event, "conversion", None) is conversion]:
            self._events.remove(event)

    def fetch_model(self) -> None:
        """Answer ModelNeeded with yes. This is the only way to the network."""
        self._model.fetch()

    def go_without_model(self) -> None:
        self._model.go_without()

    def events(self) -> Iterator[Event]:
        """Run until every file is finished or has failed."""
        while self.busy:
            yield from self.poll()

    def poll(self, timeout_s: float = LONGEST_WAIT_S) -> Iterator[Event]:
        """Wait for the workers at most this long, and give what has happened."""
        self._dispatch()
        attend([*self._workers, self._model.worker], 0 if self._events else timeout_s)
        # Feed the workers before the caller turns to its own work.
        self._dispatch()
        while self._events:
            yield self._events.popleft()

    def _dispatch(self) -> None:
        for depth in range(CALLS_AHEAD):
            for worker in self._workers:
                if len(worker.calls) <= depth:
                    self._feed(worker)
        self._model.dispatch()

    def _feed(self, worker: Worker) -> None:
        """Stay with the open file, whose fonts are cached; else take a new one; else help with the longest."""
        current = self._open_in.get(worker)
        if self._in_view and self._in_view[0].waiting:
            current = self._in_view[0]
        if current and current.waiting:
            self._read(worker, current, current.waiting.popleft())
        elif current and worker.calls and not current.measured:
            return
        elif self._unopened and len(self._active) < len(self._workers) + MAX_FILES_WAITING:
            if self._files_opened[worker] >= FILES_PER_PROCESS:
                if worker.calls:
                    return
                worker.stop()
                self._files_opened[worker] = 0
            self._files_opened[worker] += 1
            self._open(worker, self._unopened.popleft())
        elif not worker.calls and (unfinished := [conversion for conversion in self._active if conversion.waiting]):
            longest = max(unfinished, key=lambda conversion: len(conversion.waiting))
            self._read(worker, longest, longest.waiting.popleft())

    def _open(self, worker: Worker, conversion: Conversion) -> None:
        def counted(page_count: int) -> None:
            try:
                conversion.numbers = conversion.job.page_numbers(page_count)
            except InputError as error:
                failed(error)
                return
            self._events.append(Opened(conversion))
            conversion.pages = {n: conversion.pages[n] for n in conversion.numbers if n in conversion.pages}
            # If a sampled page brings the worker down, the other pages are still read, in the default style.
            measure = partial(tasks.measure_style, conversion.source)
            done = partial(measured, sample_pages(page_count))
            self._submit(worker, conversion, measure, done, lambda _: measured([], conversion.style))

        def measured(sampled: list[int], style: DocumentStyle) -> None:
            conversion.style, conversion.measured = style, True
            for number in conversion.numbers:
                if number in conversion.pages:
                    continue
                if number in sampled:  # This worker has traced it already.
                    self._read(worker, conversion, number)
                else:
                    conversion.waiting.append(number)
            if self._in_view:
                self.prefer(*self._in_view)
            self._finish_if_whole(conversion)

        def failed(error: Exception) -> None:
            if isinstance(error, WorkerError) or not isinstance(error, UntypesetError):
                error = InputError(f"{conversion.job.path.name} cannot be opened: {error}.")
            self._active.remove(conversion)
            self._events.append(Failed(conversion, error))

        self._active.append(conversion)
        self._submit(worker, conversion, partial(tasks.count_pages, conversion.source), counted, failed)

    def _read(self, worker: Worker, conversion: Conversion, number: int) -> None:
        def done(drafted: tasks.Drafted) -> None:
            (self._model.add if drafted.needs_model else self._deliver)(conversion, drafted.page)
            if drafted.needs_model and self._in_view:
                self._model.prefer(*self._in_view)

        def failed(error: Exception) -> None:
            self._deliver(conversion, unread_page(number, str(error).removesuffix(".")))

        work = partial(tasks.read_glyphs, conversion.source, number, conversion.style)
        self._submit(worker, conversion, work, done, failed)

    def _submit(
        self,
        worker: Worker,
        conversion: Conversion,
        work: Callable[[], Any],
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
    ) -> None:
        self._open_in[worker] = conversion
        worker.submit(Call(work, done, failed, self._page_timeout_s, owner=conversion))

    def _deliver(self, conversion: Conversion, page: Page) -> None:
        conversion.pages[page.number] = page
        self._events.append(PageRead(conversion, page))
        self._finish_if_whole(conversion)

    def _finish_if_whole(self, conversion: Conversion) -> None:
        if len(conversion.pages) == len(conversion.numbers):
            self._active.remove(conversion)
            self._events.append(Finished(conversion))

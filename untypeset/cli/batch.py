"""Run jobs for a subcommand: show progress, fetch the model when it is needed, and keep the exit code."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

from untypeset.cli.terminal import Bar, Steps, say
from untypeset.document import Page, Reader, Unread
from untypeset.errors import ClusterError, UnreadPagesError, UntypesetError
from untypeset.job import Job
from untypeset.runner import conversion as events
from untypeset.runner.runner import MAX_FILES_WAITING, Runner, core_count
from untypeset.runner.worker import StartMethod
from untypeset.unread import unread_pages
from untypeset.wording import counted, name_pages

# More than the runner will hold open, so that it never runs dry.
FILES_AHEAD = 4 * MAX_FILES_WAITING


def job_for(path: Path, arguments: Namespace, pictures: bool) -> Job:
    return Job(path, arguments.password, arguments.pages, arguments.reader, arguments.device, pictures)


def _explain_idle_card() -> None:
    """Someone who asks for CUDA should learn now that it does not work, not at the first scan."""
    from untypeset_models.cuda import what_is_missing

    missing = what_is_missing()
    say("No page needed the model, so CUDA was not used." + (f" It would not work: {missing}." if missing else ""))


Ended = Generator[tuple[Job, list[Page] | None], None, None]


class Batch:
    """With a `scheduler`, the files are read on a cluster, and `worker_count` is for each of its workers."""

    def __init__(self, worker_count: int | None, scheduler: str | None = None) -> None:
        self._asked_workers, self._scheduler = worker_count, scheduler
        self.worker_count = worker_count or core_count()
        # Without Dask the command has no threads, and on Linux a fork spares each worker the import of PyMuPDF.
        self.start_method: StartMethod = "fork" if sys.platform == "linux" and not scheduler else "spawn"
        self.names: dict[Path, str] = {}  # what messages call the copies of pipes
        self.failures: list[str] = []
        self._runner = Runner(self.worker_count, self.start_method)
        self._bar, self._steps = Bar(), Steps()
        self._exit_codes: set[int] = set()
        self._model_device = ""
        self._needed_model = False
        self._files = self._files_ended = self._files_opened = 0
        self._pages_known = self._pages_done = self._by_glyphs = self._by_model = 0

    @property
    def exit_code(self) -> int:
        return min(self._exit_codes, default=0)

    def fail(self, error: UntypesetError, pdf: Path | None = None) -> None:
        """A message names only the file, which in a tree of them is not enough to find it."""
        message = str(error)
        if pdf and (pdf in self.names or self._files > 1):
            message = re.sub(
                rf"(?<!\S){re.escape(pdf.name)}", lambda _: self.names.get(pdf, str(pdf)), message, count=1
            )
        say(message)
        self.failures.append(message)
        self._exit_codes.add(error.exit_code)

    def run(self, jobs: Sequence[Job], meanwhile: Callable[[], None] = lambda: None) -> Ended:
        """Each job as it ends, with None if it failed. Close the iterator to stop the workers."""
        self._files = len(jobs)
        with closing(self._bar), closing(self._steps):
            if self._scheduler and jobs:
                yield from self._run_on_cluster(self._scheduler, jobs, meanwhile)
            else:
                yield from self._run_here(jobs, meanwhile)

    def _run_here(self, jobs: Sequence[Job], meanwhile: Callable[[], None]) -> Ended:
        unstarted = iter(jobs)
        with self._runner as runner:
            # A waiting conversion takes far more memory than its job, so the runner is given only a few at a time.
            for job in islice(unstarted, self.worker_count + FILES_AHEAD):
                runner.add(job)
            while runner.busy:
                for event in runner.poll():
                    self._report(event)
                    if isinstance(event, events.Finished | events.Failed):
                        for job in islice(unstarted, 1):
                            runner.add(job)
                        read = isinstance(event, events.Finished)
                        yield event.conversion.job, list(event.conversion.pages.values()) if read else None
                meanwhile()
        if self._by_glyphs and not self._needed_model and any(job.device == "cuda" for job in jobs):
            _explain_idle_card()

    def _run_on_cluster(self, address: str, jobs: Sequence[Job], meanwhile: Callable[[], None]) -> Ended:
        from untypeset.cluster import read_on_cluster

        remarks = {""}
        try:
            with closing(read_on_cluster(address, jobs, self._asked_workers)) as ended:
                for job, read in ended:
                    meanwhile()
                    self._files_ended += 1
                    if isinstance(read, UntypesetError):
                        self.fail(read, job.path)
                        yield job, None
                        continue
                    if read.remark not in remarks:
                        remarks.add(read.remark)
                        say(read.remark)
                    self._model_device = read.device or self._model_device
                    self._count_file(len(read.pages))
                    for page in read.pages:
                        self._count_page(page)
                    self._report_unread(job, read.pages)
                    self._show_progress()
                    yield job, read.pages
        except ClusterError as error:
            self.fail(error)

    def account(self) -> str:
        """How the pages were read, and on what."""
        ways = ((self._by_glyphs, "from glyphs on the CPU"), (self._by_model, f"by the model on {self._model_device}"))
        return ", ".join(f"{counted(number, 'page')} {way}" for number, way in ways if number) or "no page read"

    def _report(self, event: events.Event) -> None:
        match event:
            case events.Opened(conversion):
                self._count_file(len(conversion.numbers))
            case events.PageRead(_, page):
                self._count_page(page)
            case events.Finished(conversion):
                self._files_ended += 1
                self._report_unread(conversion.job, conversion.pages.values())
            case events.Failed(conversion, error):
                self._files_ended += 1
                self.fail(error, conversion.job.path)
            case events.FetchProgress(step, done, total):
                self._steps.report(step, done, total)
                return
            case _:
                self._report_model(event)
        self._show_progress()

    def _count_file(self, page_count: int) -> None:
        self._files_opened += 1
        self._pages_known += page_count

    def _count_page(self, page: Page) -> None:
        self._pages_done += 1
        read = [block for block in page.blocks if not isinstance(block, Unread)]
        if any(block.reader is Reader.MODEL for block in read):
            self._by_model += 1
        elif read or not page.blocks:
            self._by_glyphs += 1

    def _report_model(self, event: events.Event) -> None:
        self._needed_model = True
        self._steps.close()
        match event:
            case events.ModelNeeded():
                from untypeset_export import describe_download

                say(f"A page needs the model. {describe_download()}")
                self._runner.fetch_model()
            case events.ModelRunning(device):
                self._model_device = device
                say(f"The model runs on {device}.")
            case events.ModelFailed(message):
                say(message)

    def _report_unread(self, job: Job, pages: Iterable[Page]) -> None:
        blocks = (block for page in pages for block in page.blocks)
        for reason, numbers in unread_pages(blocks).items():
            self.fail(UnreadPagesError(f"{job.path.name}: {name_pages(numbers)} not read: {reason}."), job.path)

    def _show_progress(self) -> None:
        # A file that is not open yet is taken to be as long as the others.
        expected = self._pages_known * self._files // max(self._files_opened, 1)
        label = f"{self._files_ended}/{self._files} files" if self._files > 1 else "Reading"
        self._bar.show(label, self._pages_done, expected, unit="page")

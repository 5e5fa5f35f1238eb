"""Run jobs for a subcommand: show progress, fetch the model when it is needed, and keep the exit code."""

import sys
from argparse import Namespace
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from untypeset.cli.terminal import Bar, Steps, say
from untypeset.document import Reader, Unread
from untypeset.errors import UnreadPagesError, UntypesetError
from untypeset.job import Job
from untypeset.runner import conversion as events
from untypeset.runner.conversion import Conversion
from untypeset.runner.runner import Runner, core_count
from untypeset.unread import unread_pages
from untypeset.wording import counted, name_pages


def job_for(path: Path, arguments: Namespace, pictures: bool) -> Job:
    return Job(path, arguments.password, arguments.pages, arguments.reader, arguments.device, pictures)


def _explain_idle_card() -> None:
    """Someone who asks for CUDA should learn now that it does not work, not at the first scan."""
    from untypeset_models.cuda import what_is_missing

    missing = what_is_missing()
    say("No page needed the model, so CUDA was not used." + (f" It would not work: {missing}." if missing else ""))


class Batch:
    def __init__(self, worker_count: int | None) -> None:
        # The command has no threads, and on Linux a fork spares each worker the import of PyMuPDF.
        self._runner = Runner(worker_count or core_count(), "fork" if sys.platform == "linux" else "spawn")
        self._bar, self._steps = Bar(), Steps()
        self._exit_codes: set[int] = set()
        self._model_device = ""
        self._needed_model = False
        self._files = self._files_ended = self._files_opened = 0
        self._pages_known = self._pages_done = self._by_glyphs = self._by_model = 0

    @property
    def exit_code(self) -> int:
        return min(self._exit_codes, default=0)

    def fail(self, error: UntypesetError) -> None:
        say(str(error))
        self._exit_codes.add(error.exit_code)

    def run(self, jobs: Sequence[Job]) -> Generator[tuple[Job, Conversion | None], None, None]:
        """Each job as it ends, with None if it failed. Close the iterator to stop the workers."""
        self._files = len(jobs)
        with self._runner as runner, closing(self._bar), closing(self._steps):
            for job in jobs:
                runner.add(job)
            for event in runner.events():
                self._report(event)
                if isinstance(event, events.Finished | events.Failed):
                    yield event.conversion.job, event.conversion if isinstance(event, events.Finished) else None
        if self._by_glyphs and not self._needed_model and any(job.device == "cuda" for job in jobs):
            _explain_idle_card()

    def account(self) -> str:
        """How the pages were read, and on what."""
        ways = ((self._by_glyphs, "from glyphs on the CPU"), (self._by_model, f"by the model on {self._model_device}"))
        return ", ".join(f"{counted(number, 'page')} {way}" for number, way in ways if number) or "no page read"

    def _report(self, event: events.Event) -> None:
        match event:
            case events.Opened(conversion):
                self._files_opened += 1
                self._pages_known += len(conversion.numbers)
            case events.PageRead(_, page):
                self._pages_done += 1
                read = [block for block in page.blocks if not isinstance(block, Unread)]
                if any(block.reader is Reader.MODEL for block in read):
                    self._by_model += 1
                elif read or not page.blocks:
                    self._by_glyphs += 1
            case events.Finished(conversion):
                self._files_ended += 1
                self._report_unread(conversion)
            case events.Failed(_, error):
                self._files_ended += 1
                self.fail(error)
            case events.FetchProgress(step, done, total):
                self._steps.report(step, done, total)
                return
            case _:
                self._report_model(event)
        self._show_progress()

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

    def _report_unread(self, conversion: Conversion) -> None:
        blocks = (block for page in conversion.pages.values() for block in page.blocks)
        for reason, numbers in unread_pages(blocks).items():
            self.fail(UnreadPagesError(f"{conversion.job.path.name}: {name_pages(numbers)} not read: {reason}."))

    def _show_progress(self) -> None:
        # A file that is not open yet is taken to be as long as the others.
        expected = self._pages_known * self._files // max(self._files_opened, 1)
        label = f"{self._files_ended}/{self._files} files" if self._files > 1 else "Reading"
        self._bar.show(label, self._pages_done, expected, unit="page")

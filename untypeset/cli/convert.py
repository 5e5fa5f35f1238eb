"""`untypeset convert`."""

import sys
from argparse import Namespace
from collections import deque
from contextlib import closing
from pathlib import Path

from untypeset.assemble import assemble
from untypeset.cli.batch import Batch, job_for
from untypeset.cli.inputs import destinations, find_pdfs
from untypeset.cli.terminal import say
from untypeset.errors import OutputError, UntypesetError, describe
from untypeset.runner.conversion import Conversion
from untypeset.saving import encoded
from untypeset.wording import counted
from untypeset.write.markdown import Markdown


def run(arguments: Namespace) -> int:
    batch = Batch(arguments.jobs)
    pdfs = find_pdfs(arguments.inputs, batch.fail)
    if arguments.output == "-":
        _print_all(batch, list(pdfs), arguments)
    else:
        _save_all(batch, pdfs, arguments)
    return batch.exit_code


def _save_all(batch: Batch, pdfs: dict[Path, Path], arguments: Namespace) -> None:
    places = destinations(pdfs, Path(arguments.output) if arguments.output else None)
    jobs, written = [], []
    for pdf, place in places.items():
        try:
            if not arguments.force:  # Before the work, which can take minutes; `save` looks again.
                place.check({place.path: None})
            jobs.append(job_for(pdf, arguments, pictures=True))
        except OutputError as error:
            batch.fail(error)
    with closing(batch.run(jobs)) as ended:
        for job, conversion in ended:
            place = places[job.path]
            if conversion and (markdown := _write(batch, conversion, place.folder, arguments)):
                try:
                    place.save(encoded(markdown.text), markdown.files, arguments.force)
                    written.append(place.path)
                except OutputError as error:
                    batch.fail(error)
    if written:
        what = written[0] if len(pdfs) == 1 else f"{len(written)} of {counted(len(pdfs), 'file')}"
        say(f"Wrote {what}: {batch.account()}.")


def _print_all(batch: Batch, pdfs: list[Path], arguments: Namespace) -> None:
    """In the order given, whichever ends first."""
    turns = deque(pdfs)
    texts: dict[Path, str] = {}
    separator = ""
    with closing(batch.run([job_for(pdf, arguments, pictures=False) for pdf in pdfs])) as ended:
        for job, conversion in ended:
            markdown = conversion and _write(batch, conversion, None, arguments)
            texts[job.path] = markdown.text if markdown else ""
            while turns and turns[0] in texts:
                if text := texts.pop(turns.popleft()):
                    _print(separator + text)
                    separator = "\n"


def _print(text: str) -> None:
    try:
        sys.stdout.buffer.write(encoded(text))
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"Standard output cannot be written: {error.strerror}.") from error


def _write(batch: Batch, conversion: Conversion, folder: str | None, arguments: Namespace) -> Markdown | None:
    try:
        document = assemble(conversion.pages.values())
        return document.markdown(figure_folder=folder, page_markers=arguments.page_markers)
    except Exception as error:  # A fault of ours in one file must not cost the other files.
        batch.fail(UntypesetError(f"{conversion.job.path.name} could not be put together ({describe(error)})."))
        return None

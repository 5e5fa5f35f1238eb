"""Put Markdown and its figures on the disk, whole or not at all, and never over someone's work.

For each result that it writes, untypeset keeps a receipt in the user's data folder. A receipt holds only
digests: of the PDF's path, and of each file as it was written. Whatever no receipt vouches for is someone else's.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from untypeset.errors import OutputError
from untypeset_models.store import user_folder

RECEIPT_VERSION = 1
# File systems allow a name 255 bytes; this leaves room for "-figures", or a number and ".md".
LONGEST_STEM_BYTES = 240


def stem_for(pdf: Path) -> str:
    """Only `.pdf` is dropped: the `.01234` of a paper's number is no suffix."""
    name = pdf.stem if pdf.suffix.lower() == ".pdf" else pdf.name
    return os.fsencode(name)[:LONGEST_STEM_BYTES].decode(errors="ignore")


def figure_folder(stem: str) -> str:
    return f"{stem}-figures"


def encoded(text: str) -> bytes:
    """UTF-8 with bare line feeds, whatever the platform and the locale."""
    return text.encode(errors="replace")


def write_atomically(path: Path, data: bytes) -> None:
    unfinished = path.with_name(f".untypeset-{os.getpid()}.part")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(data)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


class Destination:
    """The file that one PDF is written to, with its figures in `folder` beside it."""

    def __init__(self, pdf: Path, path: Path, folder: str = "") -> None:
        self.path = path
        self.folder = folder
        self._source = _digest(os.fsencode(os.path.realpath(pdf)))
        self._receipt = user_folder().with_name("receipts") / _digest(os.fsencode(os.path.realpath(path)))

    def figure_paths(self, figures: Mapping[str, bytes]) -> dict[Path, bytes]:
        return {self.path.parent / self.folder / name: data for name, data in figures.items()}

    def in_the_way(self, files: Mapping[Path, bytes | None]) -> list[Path]:
        """The files that hold neither these bytes nor what an earlier conversion of this PDF put there."""
        vouched = self._vouched()
        found = {path: _contents(path) for path in files}
        return [p for p, old in found.items() if old not in (None, files[p]) and _mark(p, old or b"") not in vouched]

    def check(self, files: Mapping[Path, bytes | None]) -> None:
        if paths := self.in_the_way(files):
            raise OutputError(
                f"{paths[0]} is left as it is: it has been edited, or was not made from this PDF. --force replaces it."
            )

    def save(self, data: bytes, figures: Mapping[str, bytes] | None = None, force: bool = False) -> None:
        """The main file comes last, so it never links to a figure that is not there."""
        files = self.figure_paths(figures or {}) | {self.path: data}
        if not force:
            self.check(files)
        old, new = self._vouched(), {_mark(*file) for file in files.items()}
        # Until all is written, either version of a file may be on the disk.
        self._vouch(old | new)
        for file in files.items():
            write_atomically(*file)
        if old - new:
            self._remove_figures(old - new)
            self._vouch(new)

    def _remove_figures(self, marks: set[str]) -> None:
        for path in (self.path.parent / self.folder).glob("*"):
            with suppress(OSError):
                if _mark(path, path.read_bytes()) in marks:
                    path.unlink()

    def _vouched(self) -> set[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            receipt = json.loads(self._receipt.read_bytes())
            if (receipt["version"], receipt["source"]) == (RECEIPT_VERSION, self._source):
                return set(receipt["files"])
        return set()

    def _vouch(self, marks: Iterable[str]) -> None:
        receipt = {"version": RECEIPT_VERSION, "source": self._source, "files": sorted(marks)}
        # Without a receipt nothing is lost: the next run only asks for --force.
        with suppress(OutputError):
            write_atomically(self._receipt, json.dumps(receipt).encode())


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"{path} cannot be written: {error.strerror}.") from error


def _contents(path: Path) -> bytes | None:
    with _explained(path):
        return path.read_bytes() if path.exists() else None


def _mark(path: Path, data: bytes) -> str:
    return _digest(os.fsencode(path.name) + b"\0" + data)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

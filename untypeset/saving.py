"""Put Markdown and its figures on the disk, whole or not at all, and never over someone's work.

For each result that it writes, untypeset keeps a receipt in the user's data folder. A receipt holds only
digests: of the PDF's path, of the recipe, and of each file as it was written.
Whatever no receipt vouches for is someone else's.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from untypeset.errors import OutputError, OverwriteError
from untypeset.version import VERSION
from untypeset_models.store import user_folder

RECEIPT_VERSION = 1
# File systems allow a name 255 bytes; this leaves room for "-json-figures", or a number and a suffix.
LONGEST_STEM_BYTES = 240
INPUT_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff")


def stem_for(pdf: Path) -> str:
    """Only a known suffix is dropped: the `.01234` of a paper's number is no suffix."""
    name = pdf.stem if pdf.suffix.lower() in INPUT_SUFFIXES else pdf.name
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


def write_result(
    path: Path, data: bytes, folder: str, figures: Mapping[str, bytes], *, replace_file: bool, replace_figures: bool
) -> None:
    """Write to a place that the caller chose, leaving no receipt. If anything is in the way, nothing is written."""
    files = {path.parent / folder / name: picture for name, picture in figures.items()} | {path: data}
    for place, new in files.items():
        if not (replace_file if place == path else replace_figures) and _contents(place) not in (None, new):
            raise OverwriteError(f"{place} is there already and differs, so nothing was written.")
    for file in files.items():
        write_atomically(*file)


def recipe_for(pdf: Path, settings: str) -> str:
    """It changes whenever the result could. As for `make`, the file's size and times stand for its content."""
    try:
        facts = pdf.stat()
    except OSError:
        return ""
    return _digest(repr((VERSION, settings, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)).encode())


class Destination:
    """The file that one PDF is written to, with its figures in `folder` beside it."""

    def __init__(self, pdf: Path, path: Path, folder: str = "") -> None:
        self.path = path
        self.folder = folder
        self._pdf = pdf

    @property
    def _source(self) -> str:
        return _digest(os.fsencode(os.path.realpath(self._pdf)))

    @property
    def _receipt(self) -> Path:
        return user_folder().with_name("receipts") / _digest(os.fsencode(os.path.realpath(self.path)))

    def is_up_to_date(self, recipe: str) -> bool:
        """Whether every file that was written by this recipe is still there, unchanged."""
        receipt = self._read_receipt()
        if not recipe or receipt.get("recipe") != recipe:
            return False
        try:
            figures = (self.path.parent / self.folder).glob("*") if len(receipt["files"]) > 1 else ()
            present = {_mark(path, path.read_bytes()) for path in (self.path, *figures) if path.is_file()}
        except OSError:
            return False
        return present >= set(receipt["files"])

    def figure_paths(self, figures: Mapping[str, bytes]) -> dict[Path, bytes]:
        return {self.path.parent / self.folder / name: data for name, data in figures.items()}

    def in_the_way(self, files: Mapping[Path, bytes | None]) -> list[Path]:
        """The files that hold neither these bytes nor what an earlier conversion of this PDF put there."""
        vouched = self._vouched()
        found = {path: _contents(path) for path in files}
        return [p for p, old in found.items() if old not in (None, files[p]) and _mark(p, old or b"") not in vouched]

    def check(self, files: Mapping[Path, bytes | None]) -> None:
        if paths := self.in_the_way(files):
            raise OverwriteError(
                f"{paths[0]} is left as it is: it has been edited, or was not made from this PDF. --force replaces it."
            )

    def save(
        self, data: bytes, figures: Mapping[str, bytes] | None = None, force: bool = False, recipe: str = ""
    ) -> None:
        """The main file comes last, so it never links to a figure that is not there.

        Without a `recipe`, the result is never taken to be up to date.
        """
        files = self.figure_paths(figures or {}) | {self.path: data}
        if not force:
            self.check(files)
        old, new = self._vouched(), {_mark(*file) for file in files.items()}
        # Until all is written, either version of a file may be on the disk.
        self._vouch(old | new, recipe)
        for file in files.items():
            write_atomically(*file)
        if old - new:
            self._remove_figures(old - new)
            self._vouch(new, recipe)

    def _remove_figures(self, marks: set[str]) -> None:
        for path in (self.path.parent / self.folder).glob("*"):
            with suppress(OSError):
                if _mark(path, path.read_bytes()) in marks:
                    path.unlink()

    def _vouched(self) -> set[str]:
        return set(self._read_receipt().get("files", ()))

    def _read_receipt(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            receipt = json.loads(self._receipt.read_bytes())
            if (receipt["version"], receipt["source"]) == (RECEIPT_VERSION, self._source):
                return {**receipt, "files": set(receipt["files"])}
        return {}

    def _vouch(self, marks: Iterable[str], recipe: str) -> None:
        receipt = {"version": RECEIPT_VERSION, "source": self._source, "recipe": recipe, "files": sorted(marks)}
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

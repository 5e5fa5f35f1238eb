"""Find the PDFs that were named, and give each a Markdown file of its own."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path

from untypeset.errors import InputError
from untypeset.saving import Destination, figure_folder, stem_for


def find_pdfs(inputs: Iterable[Path], fail: Callable[[InputError], None]) -> dict[Path, Path]:
    """Each PDF once, in order, with the folder that it has below the output folder."""
    found: dict[str, tuple[Path, Path]] = {}
    for path in inputs:
        pdfs = list(_pdfs_at(path))
        if not pdfs:
            fail(InputError(f"{path} holds no PDF."))
        for pdf, below in pdfs:
            found.setdefault(os.path.realpath(pdf), (pdf, below))
    return dict(found.values())


def _pdfs_at(path: Path) -> Iterator[tuple[Path, Path]]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        yield path, Path()
        return
    for pdf in sorted(path.rglob("*.[pP][dD][fF]")):
        if pdf.is_file():
            yield pdf, pdf.parent.relative_to(path)


def destinations(pdfs: Mapping[Path, Path], output: Path | None) -> dict[Path, Destination]:
    """Of two PDFs that would share a Markdown file, the later gets a number: paper.md, paper-2.md."""
    wanted = {pdf: (output / below if output else pdf.parent, stem_for(pdf)) for pdf, below in pdfs.items()}
    reserved = {_identity(*place) for place in wanted.values()}
    taken: set[str] = set()
    result = {}
    for pdf, (folder, stem) in wanted.items():
        if _identity(folder, stem) in taken:
            stem = next(f"{stem}-{n}" for n in count(2) if _identity(folder, f"{stem}-{n}") not in reserved)
        taken.add(_identity(folder, stem))
        reserved.add(_identity(folder, stem))
        result[pdf] = Destination(pdf, folder / f"{stem}.md", figure_folder(stem))
    return result


def _identity(folder: Path, stem: str) -> str:
    # Windows and macOS take names that differ only in case, or in how an accent is coded, for one.
    return unicodedata.normalize("NFC", f"{os.path.realpath(folder)}/{stem}").casefold()

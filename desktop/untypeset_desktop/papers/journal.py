"""Keep each file's edits in the user's data folder, so that they outlive the window.

A journal holds only the blocks that were edited, and where they were last saved. It never holds a password.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from untypeset.document import Place
from untypeset.errors import InputError
from untypeset.geometry import Box
from untypeset_desktop.papers.markdown_file import write_durably
from untypeset_desktop.text.tracking import Edit

VERSION = 1


@dataclass(frozen=True, slots=True)
class Saved:
    """The last save: its file, the digest of its text, and the edits that it held."""

    path: Path
    digest: str
    edits: list[Edit]


@dataclass(frozen=True, slots=True)
class Journal:
    edits: list[Edit] = field(default_factory=list)
    saved: Saved | None = None


def write_journal(path: Path, journal: Journal) -> None:
    if not journal.edits and not journal.saved:
        path.unlink(missing_ok=True)
        return
    saved = journal.saved
    record = {
        "version": VERSION,
        "edits": journal.edits,
        "saved": saved and {"path": str(saved.path), "digest": saved.digest, "edits": saved.edits},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    write_durably(path, json.dumps(record).encode())


def read_journal(path: Path) -> Journal:
    """One that cannot be read is moved aside, where nothing will be written over it."""
    if not path.is_file():
        return Journal()
    try:
        record = json.loads(path.read_bytes())
        if record["version"] != VERSION:
            raise ValueError(record["version"])
        saved = record["saved"] and Saved(
            Path(record["saved"]["path"]), record["saved"]["digest"], _edits(record["saved"]["edits"])
        )
        return Journal(_edits(record["edits"]), saved)
    except (ValueError, KeyError, TypeError) as error:
        aside = path.replace(path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
        raise InputError(f"Earlier edits are damaged, or from a newer untypeset. They are kept in {aside}.") from error


def _edits(rows: Iterable[Any]) -> list[Edit]:
    return [
        Edit(str(id_), tuple(Place(page, Box(*box)) for page, box in places), str(written), str(text))
        for id_, places, written, text in rows
    ]

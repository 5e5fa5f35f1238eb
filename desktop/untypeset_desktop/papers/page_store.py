"""Keep the pages that the model has read: each cost it half a minute. Pages from glyphs are quicker read again."""

import base64
import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from untypeset import document
from untypeset.document import Page, Reader, Unread
from untypeset.errors import OutputError
from untypeset.geometry import Box
from untypeset.job import Job
from untypeset.saving import write_atomically
from untypeset_desktop.settings.store import state_folder

VERSION = 1

# Only these can be named in a stored page.
_TYPES = {
    name: kind
    for name, kind in vars(document).items()
    if isinstance(kind, type) and kind.__module__ == document.__name__
} | {"Box": Box}


def folder_for(job: Job) -> Path:
    """By the file's contents, so that it is still known after it has been moved or renamed."""
    with job.path.open("rb") as file:
        return state_folder() / "papers" / f"{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}-{job.reader}"


def is_whole(page: Page) -> bool:
    return not any(isinstance(block, Unread) for block in page.blocks)


def keep_page(folder: Path, page: Page) -> None:
    if is_whole(page) and any(block.reader is Reader.MODEL for block in page.blocks):
        record = {"version": VERSION, "page": as_json(page)}
        with suppress(OutputError):  # It can be read again.
            write_atomically(folder / "pages" / f"{page.number}.json", json.dumps(record).encode())


def kept_pages(folder: Path) -> Iterator[Page]:
    for path in (folder / "pages").glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads(path.read_bytes())
            if record["version"] == VERSION:
                yield from_json(record["page"])


def forget_pages(folder: Path) -> None:
    shutil.rmtree(folder / "pages", ignore_errors=True)


def as_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return {"bytes": base64.b64encode(value).decode()}
    if isinstance(value, Reader):
        return {"Reader": {"value": value.value}}
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [each.name for each in fields(value)] if is_dataclass(value) else value._fields
        return {type(value).__name__: {name: as_json(getattr(value, name)) for name in names}}
    return [as_json(item) for item in value] if isinstance(value, tuple | list) else value


def from_json(value: Any) -> Any:
    if isinstance(value, dict):
        [(name, inside)] = value.items()
        if name == "bytes":
            return base64.b64decode(inside)
        return _TYPES[name](**{key: from_json(item) for key, item in inside.items()})
    return tuple(map(from_json, value)) if isinstance(value, list) else value

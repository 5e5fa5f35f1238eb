"""Open a PDF, or say in one sentence why it cannot be opened."""

import io
from pathlib import Path

import pymupdf

from untypeset.errors import DamagedPdfError, NotPdfError, PasswordError, UnreadableFileError

# Readers look this far into a file for its header.
HEADER_WINDOW_BYTES = 1024
IMAGE_TYPES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"II*\0": "tiff", b"MM\0*": "tiff"}
MADE_FROM_IMAGE = "untypeset, from an image file"
# What PyMuPDF and its low-level bindings raise on a broken object.
DAMAGE = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)

# MuPDF reports what it repairs on standard output, where the Markdown may be going.
pymupdf.TOOLS.mupdf_display_errors(False)


def open_pdf(source: Path | bytes, password: str | None = None, name: str | None = None) -> pymupdf.Document:
    """A PNG, JPEG or TIFF file opens as a PDF of its pictures. `name` is what messages call the input."""
    name = name or (source.name if isinstance(source, Path) else "The input")
    start = _start_of(source, name)
    image_type = next((kind for magic, kind in IMAGE_TYPES.items() if start.startswith(magic)), None)
    if not image_type and b"%PDF-" not in start:
        is_web_page = start.lstrip().startswith(b"<")
        raise NotPdfError(f"{name} is not a PDF{': it is a web page, perhaps a login page' * is_web_page}.")
    try:
        path, stream = (source, None) if isinstance(source, Path) else (None, source)
        pdf = pymupdf.Document(path, stream, filetype=image_type or "pdf")
        if image_type:
            pdf = pymupdf.Document(stream=pdf.convert_to_pdf(), filetype="pdf")
            pdf.set_metadata({"producer": MADE_FROM_IMAGE})
    except DAMAGE as error:
        raise DamagedPdfError(f"{name} is damaged beyond repair.") from error
    if pdf.needs_pass and not pdf.authenticate(password or ""):
        raise PasswordError(f"The password for {name} is wrong." if password else f"{name} needs a password.")
    if not pdf.page_count:
        raise DamagedPdfError(f"{name} is damaged: it has no pages.")
    return pdf


def is_image_file(pdf: pymupdf.Document) -> bool:
    return bool((pdf.metadata or {}).get("producer") == MADE_FROM_IMAGE)


def _start_of(source: Path | bytes, name: str) -> bytes:
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            start = file.read(HEADER_WINDOW_BYTES)
    except OSError as error:
        raise UnreadableFileError(f"{name} cannot be read: {error.strerror}.") from error
    if not start:
        raise NotPdfError(f"{name} is empty.")
    return start

"""Open a PDF, or say in one sentence why it cannot be opened."""

from pathlib import Path

import pymupdf

from untypeset.errors import InputError, PasswordError

# Readers look this far into a file for its header.
HEADER_WINDOW_BYTES = 1024
# What PyMuPDF and its low-level bindings raise on a broken object.
DAMAGE = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)

# MuPDF reports what it repairs on standard output, where the Markdown may be going.
pymupdf.TOOLS.mupdf_display_errors(False)


def open_pdf(path: Path, password: str | None = None) -> pymupdf.Document:
    try:
        with path.open("rb") as file:
            start = file.read(HEADER_WINDOW_BYTES)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from error
    if not start:
        raise InputError(f"{path.name} is empty.")
    if b"%PDF-" not in start:
        is_web_page = start.lstrip().startswith(b"<")
        raise InputError(f"{path.name} is not a PDF{': it is a web page, perhaps a login page' * is_web_page}.")
    try:
        pdf = pymupdf.Document(path, filetype="pdf")
    except DAMAGE as error:
        raise InputError(f"{path.name} is damaged beyond repair.") from error
    if pdf.needs_pass and not pdf.authenticate(password or ""):
        raise PasswordError(f"The password for {path.name} is wrong." if password else f"{path.name} needs a password.")
    if not pdf.page_count:
        raise InputError(f"{path.name} is damaged: it has no pages.")
    return pdf

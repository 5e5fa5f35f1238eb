"""The programs that write and read the exported formats."""

import os
import shutil
import subprocess

import pymupdf
import pytest

PATIENCE_S = 180


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


def _run(command, folder):
    run = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", timeout=PATIENCE_S)
    assert not run.returncode, (run.stdout + run.stderr)[-2000:]


def compiled(tex, engine="pdflatex"):
    """It leaves a list of the files that it read and wrote, with the suffix .fls."""
    _run([engine, "-interaction=nonstopmode", "-halt-on-error", "-recorder", tex.name], tex.parent)
    return pymupdf.open(tex.with_suffix(".pdf"))


def opened_in_libreoffice(docx):
    """As flat OpenDocument XML."""
    profile = f"-env:UserInstallation={(docx.parent / 'profile').as_uri()}"
    _run(["soffice", profile, "--headless", "--convert-to", "fodt", docx.name], docx.parent)
    return docx.with_suffix(".fodt").read_text("utf-8")


def printed_by_chromium(html):
    """It can reach no host but this one."""
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    options = [*flags.split(), "disable-sync", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    options += ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    options += [f"user-data-dir={html.parent / 'profile'}", "no-pdf-header-footer", "print-to-pdf=printed.pdf"]
    _run(["chromium", *(f"--{option}" for option in options), html.as_uri()], html.parent)
    return pymupdf.open(html.with_name("printed.pdf"))


def words_of(pdf):
    return " ".join(word for page in pdf for word in page.get_text().split())

"""Typeset test documents with the real TeX."""

import itertools
import shutil
import subprocess

import pymupdf
import pytest

from untypeset.pdf.trace import Tracer

TEX_SECONDS = 120


@pytest.fixture(scope="session")
def typeset(tmp_path_factory):
    """`typeset(body, preamble, engine, documentclass)` is a PDF's path. It skips without TeX or a package."""
    folder = tmp_path_factory.mktemp("tex")
    numbers = itertools.count()

    def run(body, preamble="", engine="pdflatex", documentclass=r"\documentclass{article}", runs=1):
        if not shutil.which(engine):
            pytest.skip(f"{engine} is not installed")
        if not documentclass.startswith("\\"):
            documentclass = rf"\documentclass{{{documentclass}}}"
        source = folder / f"document-{next(numbers)}.tex"
        head = rf"{documentclass}\usepackage{{amsmath}}{preamble}"
        source.write_text(f"{head}\n\\begin{{document}}\n{body}\n\\end{{document}}\n", "utf-8")
        for _ in range(runs):
            command = [engine, "-interaction=nonstopmode", "-halt-on-error", source.name]
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=TEX_SECONDS, check=False)
            log = done.stdout.decode(errors="replace")
            if done.returncode and (".sty' not found" in log or ".cls' not found" in log or "cannot be found" in log):
                pytest.skip(f"TeX lacks a package of: {head}")
            assert not done.returncode, log[-2000:]
        return source.with_suffix(".pdf")

    return run


@pytest.fixture(scope="session")
def inks(typeset):
    """`inks(bodies, ...)` typesets each body on a page of its own, and gives the traced pages."""

    def run(bodies, preamble="", **options):
        pdf = typeset("\n\\newpage\n".join(bodies), preamble + r"\pagestyle{empty}", **options)
        tracer = Tracer()
        with pymupdf.open(pdf) as document:
            assert document.page_count == len(bodies)
            return [tracer.trace(page) for page in document]

    return run

"""Typeset test documents with the real TeX."""

import itertools
import shutil
import subprocess

import pytest

TEX_SECONDS = 120


@pytest.fixture(scope="session")
def typeset(tmp_path_factory):
    """`typeset(body, preamble, engine, documentclass)` is the path of a PDF. It skips where TeX or a package is missing."""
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
            if done.returncode and (".sty' not found" in log or ".cls' not found" in log):
                pytest.skip(f"TeX lacks a package of: {head}")
            assert not done.returncode, log[-2000:]
        return source.with_suffix(".pdf")

    return run

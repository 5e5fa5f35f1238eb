"""Prove each format with its real reader: formats.py FOLDER [--to tex docx html] [--engine pdflatex]

TeX must compile each LaTeX file, and LibreOffice must open each Word file. The equations that Word and HTML files hold
are counted against the Document's formulas. It exits with 1 if a file fails, or under 99% of the formulas are native.
"""

import argparse
import os
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import untypeset
from untypeset.document import Furniture

LEAST_NATIVE_SHARE = 0.99


class Trial(NamedTuple):
    name: str
    formulas: int
    native: dict[str, int]
    tex_error: str


def try_paper(folder: Path, formats: list[str], engine: str, pdf: Path) -> Trial:
    document = untypeset.convert(pdf)
    shown = untypeset.Document(tuple(block for block in document.blocks if not isinstance(block, Furniture)))
    formulas = len(list(shown.formulas()))
    native = {}
    for to in formats:
        path = folder / f"{pdf.stem}.{to}"
        rendered = untypeset.save(document, path, overwrite=True)
        # A footnote with two marks is written twice, so a count in the file could hide a formula that is not there.
        native[to] = min(formulas - len(rendered.as_source), formulas if to == "tex" else equations_in(path))
        for latex in rendered.as_source:
            print(f"{path.name} shows as source: {latex[:200]!r}")
    return Trial(pdf.stem, formulas, native, tex_error(folder / f"{pdf.stem}.tex", engine) if "tex" in formats else "")


def equations_in(path: Path) -> int:
    if path.suffix == ".html":
        return path.read_bytes().count(b"<math ")
    with zipfile.ZipFile(path) as docx:
        return sum(docx.read(f"word/{part}.xml").count(b"<m:oMath>") for part in ("document", "footnotes"))


def tex_error(path: Path, engine: str) -> str:
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
    return " ".join(re.findall(r"(?m)^(?:!|l\.\d).*", run.stdout) or ["failed"]) if run.returncode else ""


def opened_by_libreoffice(folder: Path) -> set[str]:
    """Those that it loads, and saves again as text."""
    profile, texts = f"-env:UserInstallation={(folder / 'profile').as_uri()}", folder / "texts"
    command = ["soffice", profile, "--headless", "--convert-to", "txt", "--outdir", texts, *folder.glob("*.docx")]
    subprocess.run(command, capture_output=True, check=True)
    return {text.stem for text in texts.glob("*.txt") if text.stat().st_size}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--to", nargs="+", choices=("tex", "docx", "html"), default=["tex", "docx", "html"])
    parser.add_argument("--engine", choices=("pdflatex", "xelatex", "lualatex"), default="pdflatex")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the files here")
    parser.add_argument("--no-libreoffice", action="store_true", help="it takes most of the time")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(os.cpu_count()) as pool:
        folder = (arguments.keep or Path(scratch)).absolute()
        work = partial(try_paper, folder, arguments.to, arguments.engine)
        trials = list(pool.map(work, sorted(arguments.corpus.glob("*.pdf"))))
        faults = [f"{trial.name}.tex: {trial.tex_error}" for trial in trials if trial.tex_error]
        if "tex" in arguments.to:
            print(f"tex: {len(trials) - len(faults)} of {len(trials)} compile with {arguments.engine}")
        if "docx" in arguments.to and not arguments.no_libreoffice:
            opened = opened_by_libreoffice(folder)
            print(f"docx: {len(opened)} of {len(trials)} open in LibreOffice")
            faults += [f"{trial.name}.docx does not open" for trial in trials if trial.name not in opened]
    formulas = sum(trial.formulas for trial in trials)
    for to in arguments.to:
        native = sum(trial.native[to] for trial in trials)
        print(f"{to}: {native} of {formulas} formulas are native ({native / formulas:.2%})")
        faults += [f"{to} has too few native formulas"] * (native < LEAST_NATIVE_SHARE * formulas)
    print(*faults, sep="\n", end="\n" * bool(faults))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

"""How a batch scales, on Linux: batch.py cores FOLDER, or batch.py library FOLDER

cores    times the whole command on one core and on two: for the folder's papers, and for all of them as one long file.
library  converts 200 and then 2,000 one-page files cut from the papers, and compares memory and pages a second.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

import psutil
import pymupdf

SAMPLE_EVERY_S = 0.25
FEW_FILES, MANY_FILES = 200, 2000


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def convert(source: Path, scratch: Path, cores: int, watch_memory: bool = False) -> Run:
    """Memory is the peak over all the processes together, with what they share counted once."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    assert len(allowed) == cores, f"this needs {cores} cores"
    folder = mkdtemp(dir=scratch)
    command = [sys.executable, "-m", "untypeset", "convert", source, "-o", folder]
    settings = os.environ | {"UNTYPESET_HOME": folder, "HF_HUB_OFFLINE": "1"}
    start, cpu_before, peak = time.perf_counter(), cpu_of_children(), 0
    with psutil.Popen(
        command, env=settings, stderr=subprocess.PIPE, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    ) as process:
        while watch_memory and process.poll() is None:
            peak = max(peak, memory_of(process))
            time.sleep(SAMPLE_EVERY_S)
        messages = process.communicate()[1].decode()
    assert not process.returncode, messages
    return Run(time.perf_counter() - start, cpu_of_children() - cpu_before, peak / 1e6)


def cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


def memory_of(process: psutil.Process) -> int:
    try:
        return sum(member.memory_full_info().pss for member in (process, *process.children(recursive=True)))
    except psutil.Error:  # One has just ended.
        return 0


def compare_cores(corpus: Path, scratch: Path, rounds: int) -> None:
    with pymupdf.open() as book:
        for pdf in sorted(corpus.glob("*.pdf")):
            book.insert_pdf(pymupdf.open(pdf))
        book.save(scratch / "book.pdf")
        pages = book.page_count
    for name, source in ("many files", corpus), ("one long file", scratch / "book.pdf"):
        runs = [[convert(source, scratch, cores) for cores in (1, 2)] for _ in range(rounds)]
        one, two = map(min, zip(*runs, strict=True))
        times = [f"{run.seconds:.1f} s ({run.cpu_seconds:.1f} s of CPU)" for run in (one, two)]
        print(f"{name}, {pages} pages: one core {times[0]}, two {times[1]}: {one.seconds / two.seconds:.2f} times")


def compare_libraries(corpus: Path, scratch: Path) -> None:
    """The large library is ten copies of the small one, so a page costs the same in both."""
    pages = [(paper, page) for paper in map(pymupdf.open, sorted(corpus.glob("*.pdf"))) for page in range(len(paper))]
    for index in range(FEW_FILES):
        paper, page = pages[index * len(pages) // FEW_FILES]
        with pymupdf.open() as single:
            single.insert_pdf(paper, from_page=page, to_page=page)
            content = single.tobytes(deflate=True)
        for shelf in range(MANY_FILES // FEW_FILES):
            (scratch / f"library/{shelf}").mkdir(parents=True, exist_ok=True)
            (scratch / f"library/{shelf}/{index}.pdf").write_bytes(content)
    for count, source in (FEW_FILES, scratch / "library/0"), (MANY_FILES, scratch / "library"):
        run = convert(source, scratch, 2, watch_memory=True)
        speed = f"{count / run.seconds:.1f} pages a second ({1000 * run.cpu_seconds / count:.0f} ms of CPU each)"
        print(f"{count} files: {run.megabytes:.0f} MB, {speed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("cores", "library"))
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=2, help="for cores; the best is taken")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if arguments.what == "cores":
            compare_cores(arguments.corpus, Path(scratch), arguments.rounds)
        else:
            compare_libraries(arguments.corpus, Path(scratch))


if __name__ == "__main__":
    main()

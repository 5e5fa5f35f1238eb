"""Score and time `untypeset convert` on born-digital PDFs: papers.py FOLDER... [--peer-python PYTHON]

Each folder holds NAME.pdf and NAME.truth.json. With a Python that has pymupdf4llm, that is run on the same files and
cores, as a whole command too, and the ratio of the two times is printed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pymupdf

SCORE = Path(__file__).parent / "yardstick" / "score.py"
KINDS = ("display", "inline", "prose", "order", "heading", "table", "typesets")
PEER = """
import pathlib, sys, pymupdf4llm
for file in map(pathlib.Path, sys.argv[2:]):
    (pathlib.Path(sys.argv[1]) / f"{file.stem}.md").write_text(pymupdf4llm.to_markdown(str(file)), "utf-8")
"""


def measure(name: str, folder: Path, command: list[str | Path], runs: int) -> float:
    """Print one row, and return the best time. `command` has {} where the output folder goes."""
    files = sorted(folder.glob("*.pdf"))
    pages = sum(pymupdf.open(file).page_count for file in files)
    times = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as out:
            whole = [*(out if part == "{}" else part for part in command), *files]
            start = time.perf_counter()
            subprocess.run(whole, check=True, capture_output=True, env={**os.environ, "UNTYPESET_HOME": out})
            times.append(time.perf_counter() - start)
            scores = json.loads(subprocess.check_output([sys.executable, SCORE, folder, out, "--json"]))
    row = "".join(f"{scores[kind]:10.1f}" for kind in KINDS)
    print(f"{folder.name:10}{name:13}{row}{min(times):10.2f}{1000 * min(times) / pages:10.1f}", flush=True)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--peer-python", type=Path, help="a Python with pymupdf4llm, which cannot share ours")
    parser.add_argument("--runs", type=int, default=1, help="take the best time of so many runs")
    arguments = parser.parse_args()
    print(" " * 23 + "".join(f"{title:>10}" for title in (*KINDS, "seconds", "ms a page")))
    for folder in arguments.folders:
        ours = measure("untypeset", folder, [sys.executable, "-m", "untypeset", "convert", "-o", "{}"], arguments.runs)
        if arguments.peer_python:
            theirs = measure("pymupdf4llm", folder, [arguments.peer_python, "-c", PEER, "{}"], arguments.runs)
            print(f"{folder.name:10}untypeset is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()

"""An export counts only once it has read a sample page."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from PIL import Image

from untypeset_export import Progress
from untypeset_models import cuda
from untypeset_models.engine import Engine
from untypeset_models.errors import ModelError
from untypeset_models.model import Model
from untypeset_models.store import Device
from untypeset_models.tiles import Grid

# Typeset from sample.tex.
SAMPLE = Path(__file__).with_name("sample.png")
SAMPLE_GRID = Grid(2, 2)
SAMPLE_SAYS = (
    "Counting the stairs",
    "A tower has one stone in its top row, two in the next, and so on down to the ground.",
    r"\frac{n(n+1)}{2}",
)
MOST_TOKENS = 256


def check_reads_sample(folder: Path, device: Device, progress: Progress) -> None:
    """Graphs for CUDA are tried on the card where there is one, and else on the CPU."""

    def report() -> bool:
        progress("Reading a sample page", 0, 0)
        return False

    def read(engine: Engine) -> str:
        with Image.open(SAMPLE) as image:
            engine.look(image, SAMPLE_GRID, cancelled=report)
        return "".join(piece.text for piece in islice(engine.answer(cancelled=report), MOST_TOKENS))

    report()
    devices: list[Device] = ["cuda", "cpu"] if device == "cuda" and not cuda.what_is_missing() else ["cpu"]
    loaders: dict[Device, Callable[[], Engine]] = {each: partial(Engine, folder, each) for each in devices}
    text = _squeezed(Model(loaders).run(read))
    if missed := [words for words in SAMPLE_SAYS if _squeezed(words) not in text]:
        raise ModelError(f"The exported model misread its sample page, so it was not installed. It missed: {missed[0]}")


def _squeezed(text: str) -> str:
    return re.sub(r"\s|\\left|\\right", "", text)

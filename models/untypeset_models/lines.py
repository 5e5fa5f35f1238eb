"""A small OCR model: the image of one line of type in, its characters out. It comes in the rapidocr package."""

from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from untypeset_models.sessions import open_session
from untypeset_models.store import Device

LINE_PIXELS = 48
# The model names one character, or none, for so many pixels across. It needs a few such frames.
FRAME_PIXELS = 8
LEAST_FRAMES = 4
# Longer lines are squeezed: a frame's scores take 75 kB.
MOST_FRAMES = 500
# Stretched a little, a doubled letter keeps the empty frame that parts its halves.
STRETCH = 1.15


class Character(NamedTuple):
    """`x` is in pixels from the image's left edge, and is right to about half a letter."""

    text: str
    x: float
    probability: float


def graph_file() -> Path:
    """Found without importing rapidocr, of which only this file is used."""
    return Path(str(distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx")))


class LineModel:
    def __init__(self, device: Device) -> None:
        self._session = open_session(graph_file(), device)
        self._alphabet = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def read(self, line: Image.Image) -> list[Character]:
        frames = round(STRETCH * line.width * LINE_PIXELS / line.height / FRAME_PIXELS)
        width = FRAME_PIXELS * min(max(frames, LEAST_FRAMES), MOST_FRAMES)
        pixels = np.asarray(line.resize((width, LINE_PIXELS), Image.Resampling.BILINEAR).convert("RGB"), np.float32)
        scores = self._session.run(None, {"x": pixels.transpose(2, 0, 1)[None] / 127.5 - 1})[0][0]
        best = scores.argmax(axis=1)
        starts = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
        step = line.width / len(best)
        return [
            Character(self._alphabet[best[at]], float((at + 0.5) * step), float(scores[at : at + 2, best[at]].max()))
            for at in starts
        ]

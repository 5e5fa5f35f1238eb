"""Cut an image into the encoder's square tiles, and write the prompt that stands for them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from untypeset_models.graphs import TILE_PIXELS

IMAGE_TOKEN = "<image>"
ANSWER = "<|start_of_role|>assistant<|end_of_role|>"
TOKENS_A_TILE = 64
# The vocabulary names rows and columns up to this.
MOST_TILES_A_SIDE = 4


class Grid(NamedTuple):
    columns: int
    rows: int


def cut(image: Image.Image, grid: Grid) -> NDArray[np.float32]:
    """The tiles row by row, and then the whole image as one more, with values from -1 to 1."""
    image = image.convert("RGB").resize((grid.columns * TILE_PIXELS, grid.rows * TILE_PIXELS), Image.Resampling.LANCZOS)
    squares = np.asarray(image).reshape(grid.rows, TILE_PIXELS, grid.columns, TILE_PIXELS, 3)
    tiles = squares.transpose(0, 2, 4, 1, 3).reshape(-1, 3, TILE_PIXELS, TILE_PIXELS)
    if len(tiles) > 1:
        whole = np.asarray(image.resize((TILE_PIXELS, TILE_PIXELS), Image.Resampling.LANCZOS))
        tiles = np.concatenate([tiles, whole.transpose(2, 0, 1)[None]])
    values = np.ascontiguousarray(tiles, np.float32)
    values /= 127.5
    values -= 1
    return values


def question(grid: Grid, instruction: str) -> str:
    fence, tile = "<fake_token_around_image>", IMAGE_TOKEN * TOKENS_A_TILE
    rows = (
        "".join(f"{fence}<row_{row}_col_{column}>{tile}" for column in range(1, grid.columns + 1)) + "\n"
        for row in range(1, grid.rows + 1)
    )
    parts = "" if grid == (1, 1) else "".join(rows) + "\n"
    return f"<|start_of_role|>user<|end_of_role|>{parts}{fence}<global-img>{tile}{fence}{instruction}<|end_of_text|>\n"

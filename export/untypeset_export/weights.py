"""A checkpoint's configuration and tensors, read without PyTorch."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from ml_dtypes import bfloat16

from untypeset_export.graph import Array


class Weights:
    """Tensors are views of the mapped safetensors file, in its own bfloat16."""

    def __init__(self, checkpoint: Path) -> None:
        self.config: dict[str, Any] = json.loads((checkpoint / "config.json").read_text("utf-8"))
        file = np.memmap(checkpoint / "model.safetensors", np.uint8, "r")
        (header_bytes,) = struct.unpack("<Q", file[:8].tobytes())
        self._header = json.loads(file[8 : 8 + header_bytes].tobytes())
        self._data = np.asarray(file[8 + header_bytes :])

    def __getitem__(self, name: str) -> Array:
        entry = self._header[f"model.{name}"]
        start, end = entry["data_offsets"]
        tensor: Array = self._data[start:end].view(bfloat16).reshape(entry["shape"])
        return tensor

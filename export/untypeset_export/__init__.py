"""From a checkpoint to quantized ONNX graphs, with a check that they still read."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from untypeset_models.catalog import GRANITE_DOCLING
from untypeset_models.store import Device

Exporter = Literal["direct", "optimum"]
# A step's label, how much of it is done, and its total or 0. It may raise Cancelled.
Progress = Callable[[str, int, int], None]

DOWNLOAD_BYTES = GRANITE_DOCLING.download_bytes


def describe_download() -> str:
    return (
        f"The model that reads scanned pages, {GRANITE_DOCLING.repository}, is downloaded once from Hugging Face "
        f"({round(DOWNLOAD_BYTES / 1e6)} MB). Nothing of your documents is sent."
    )


def export_model(
    *,
    exporter: Exporter = "direct",
    device: Device = "cpu",
    source: Path | None = None,
    progress: Progress | None = None,
) -> Path:
    """Install the model in the user's data folder, and give its place. With `source`, the network is not used."""
    # The command and the window import this package for the words above, and must start quickly.
    from untypeset_export.install import install

    return install(exporter, device, source, progress or (lambda label, done, total: None))

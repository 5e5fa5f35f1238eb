"""`untypeset export`."""

import math
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from untypeset.cli.terminal import Steps, say
from untypeset.errors import UntypesetError, WorkerError
from untypeset.runner.worker import Call, Worker, attend
from untypeset_export import describe_download, export_model


def run(arguments: Namespace) -> int:
    """In a worker, because Ctrl-C cannot break into ONNX Runtime or PyTorch, but can kill their process."""
    if not arguments.source:
        say(describe_download())
    worker, steps = Worker("the exporter"), Steps()
    try:
        with closing(steps):
            export = partial(_export, arguments)
            worker.submit(Call(export, _installed, _failed, math.inf, lambda step: steps.report(*step)))
            while worker.calls:
                attend([worker])
    finally:
        worker.stop()
    return 0


def _export(arguments: Namespace, note: Callable[[tuple[str, int, int]], None]) -> Path:
    return export_model(
        exporter=arguments.exporter, device=arguments.device, source=arguments.source, progress=lambda *step: note(step)
    )


def _installed(folder: Path) -> None:
    say(f"The model is installed in {folder}.")


def _failed(error: Exception) -> None:
    raise UntypesetError(f"The model was not installed: {error}.") if isinstance(error, WorkerError) else error

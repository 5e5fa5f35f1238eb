"""The installed model on the best device that works, moving to the CPU when a card fails."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Self, TypeVar

from untypeset_models import cuda, store
from untypeset_models.engine import Engine
from untypeset_models.errors import DeviceUnavailable, EngineFailure, ModelError
from untypeset_models.store import Device, DeviceChoice, StoredModel

T = TypeVar("T")
log = logging.getLogger(__name__)


class Model:
    """`loaders` holds a way to load it on each device that may be used, the best first."""

    def __init__(self, loaders: dict[Device, Callable[[], Engine]]) -> None:
        self._loaders = dict(loaders)
        self._engine: Engine | None = None
        self.run(lambda engine: None)

    @classmethod
    def installed(cls, choice: DeviceChoice = "auto") -> Self:
        # Said first, so that nobody downloads a model for a device that cannot run it.
        if choice == "cuda" and (lack := cuda.what_is_missing()):
            raise _cuda_unavailable(lack)
        for_cuda = store.installed("cuda")
        loaders: dict[Device, Callable[[], Engine]] = {}
        if choice != "cpu" and for_cuda and not cuda.what_is_missing():
            loaders["cuda"] = partial(_load, for_cuda, "cuda")
        if choice != "cuda" and (for_cpu := store.installed("cpu") or for_cuda):
            loaders["cpu"] = partial(_load, for_cpu, "cpu")
        if not loaders:
            raise store.missing(choice)
        return cls(loaders)

    @property
    def device(self) -> Device:
        return next(iter(self._loaders))

    def run(self, job: Callable[[Engine], T]) -> T:
        """If a device fails, the job starts again on the next one, which is kept from then on."""
        while True:
            try:
                self._engine = self._engine or self._loaders[self.device]()
                return job(self._engine)
            except EngineFailure as failure:
                if self.device == "cpu":
                    raise ModelError(f"The model could not run: {failure}.") from failure
                if len(self._loaders) == 1:
                    raise _cuda_unavailable(str(failure)) from failure
                log.info("Moving from CUDA to the CPU: %s.", failure)
            self._engine = None
            del self._loaders[self.device]


def _load(stored: StoredModel, device: Device) -> Engine:
    stored.verify()
    return Engine(stored.folder, device)


def _cuda_unavailable(reason: str) -> DeviceUnavailable:
    return DeviceUnavailable(f"CUDA cannot be used: {reason}. `--device cpu` works without it.")

"""The decoder graph and its key-value cache."""

import numpy as np
import onnxruntime as ort
from numpy.typing import NDArray

from untypeset_models import graphs as io
from untypeset_models.store import Device

Floats = NDArray[np.float32]
CACHE_TYPES = {"tensor(float)": np.float32, "tensor(float16)": np.float16}


class Decoder:
    """`length` counts the tokens in the cache. Lower it to forget the latest ones."""

    def __init__(self, session: ort.InferenceSession) -> None:
        self.length = 0
        self._session = session
        self._past = [each for each in session.get_inputs() if each.name.startswith(io.PAST)]

    def feed(self, embeds: Floats, rows: int) -> Floats:
        """Add these tokens, and give the logits that follow each of the last `rows` of them."""
        count = embeds.shape[1]
        total = self.length + count
        logits = self._run(
            {
                io.EMBEDS: embeds,
                io.LAST_POSITION: np.array([total - 1], np.int32),
                io.TOTAL_LENGTH: np.array([total], np.int32),
                io.LOGIT_ROWS: np.arange(count - rows, count, dtype=np.int64),
            }
        )
        self.length = total
        return logits[0]  # type: ignore[no-any-return]

    def _run(self, inputs: dict[str, NDArray[np.generic]]) -> Floats:
        raise NotImplementedError

    def _zeros(self, tokens: int) -> dict[str, NDArray[np.generic]]:
        return {
            past.name: np.zeros((1, past.shape[1], tokens, past.shape[3]), CACHE_TYPES[past.type])
            for past in self._past
        }


class SharedCacheDecoder(Decoder):
    """The cache is made once, on the device, and bound as both input and output: a step only appends to it."""

    def __init__(self, session: ort.InferenceSession, device: Device) -> None:
        super().__init__(session)
        self._binding = session.io_binding()
        self._cache = {
            name: ort.OrtValue.ortvalue_from_numpy(zeros, device)
            for name, zeros in self._zeros(io.CONTEXT_TOKENS).items()
        }
        self._binding.bind_output(io.LOGITS)
        for name, buffer in self._cache.items():
            self._binding.bind_ortvalue_input(name, buffer)
            self._binding.bind_ortvalue_output(_present(name), buffer)

    def _run(self, inputs: dict[str, NDArray[np.generic]]) -> Floats:
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        # Bound afresh, since the number of rows varies.
        self._binding.bind_output(io.LOGITS)
        self._binding.synchronize_inputs()
        self._session.run_with_iobinding(self._binding)
        self._binding.synchronize_outputs()
        logits: Floats = self._binding.get_outputs()[0].numpy()
        return logits


class FedBackDecoder(Decoder):
    """For a traced graph, which returns a longer copy of its cache at each step."""

    def __init__(self, session: ort.InferenceSession) -> None:
        super().__init__(session)
        self._cache = self._zeros(0)

    def _run(self, inputs: dict[str, NDArray[np.generic]]) -> Floats:
        past = {name: array[:, :, : self.length] for name, array in self._cache.items()}
        logits, *present = self._session.run([io.LOGITS, *map(_present, past)], inputs | past)
        self._cache = dict(zip(past, present, strict=True))
        return logits  # type: ignore[no-any-return]


def open_decoder(session: ort.InferenceSession, device: Device) -> Decoder:
    shares = io.SHARES_CACHE in session.get_modelmeta().custom_metadata_map
    return SharedCacheDecoder(session, device) if shares else FedBackDecoder(session)


def _present(past: str) -> str:
    return past.replace(io.PAST, io.PRESENT)

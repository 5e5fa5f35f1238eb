"""Open a graph on one device."""

import os
from pathlib import Path

import onnxruntime as ort

from untypeset_models import cuda
from untypeset_models.errors import EngineFailure
from untypeset_models.store import Device

FATAL_ONLY = 4
# On a CPU this fusion takes seven times as long as the operators that it replaces.
SLOWER_FUSED = ["SkipLayerNormFusion"]
# By default the pool doubles whenever it grows, which fills a small card for nothing.
# And it times every way to do a convolution for each new width of line.
CUDA_OPTIONS = {"arena_extend_strategy": "kSameAsRequested", "cudnn_conv_algo_search": "HEURISTIC"}

# Failures reach the caller as exceptions; ONNX Runtime would print them too.
ort.set_default_logger_severity(FATAL_ONLY)
ort.disable_telemetry_events()


def open_session(file: Path, device: Device) -> ort.InferenceSession:
    options = ort.SessionOptions()
    options.log_severity_level = FATAL_ONLY
    options.intra_op_num_threads = _threads()
    # Each graph has threads of its own, which must not spin while another graph runs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    providers = [(cuda.PROVIDER, CUDA_OPTIONS)] * (device == "cuda") + ["CPUExecutionProvider"]
    # Left to itself, ONNX Runtime moves to the CPU in silence, and the device that we name would be wrong.
    session = ort.InferenceSession(
        file, options, providers=providers, enable_fallback=False, disabled_optimizers=SLOWER_FUSED
    )
    if device == "cuda" and cuda.PROVIDER not in session.get_providers():
        raise EngineFailure("ONNX Runtime could not load its CUDA libraries")
    return session


def _threads() -> int:
    """Zero lets ONNX Runtime take every physical core, even those that this process was told to keep off."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return allowed if allowed and allowed != os.cpu_count() else 0

"""Which models exist and where they are stored; an image in, tokens out, on ONNX Runtime."""

import os

# ONNX Runtime reports to its makers unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

"""Which models exist and where they are stored; an image in, tokens out, on ONNX Runtime."""

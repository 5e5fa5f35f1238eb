"""Make a directly exported graph compute in 16 bits, which CUDA's fused attention demands."""

from dataclasses import replace

import numpy as np
import onnx

from untypeset_export.graph import Graph
from untypeset_models.graphs import PAST, PRESENT


def in_half_precision(source: Graph) -> Graph:
    """The cache becomes 16-bit too; other inputs and outputs keep their types, so one loop runs both kinds."""
    graph = replace(source, nodes=[], float_type=np.float16)
    inputs, outputs = _floats(graph.inputs), _floats(graph.outputs)
    inner = {name: f"{name}_half" for name in inputs + outputs}
    for name in inputs:
        graph.cast(name, np.float16, out=[inner[name]])
    for node in source.nodes:
        node.input[:] = [inner.get(name, name) for name in node.input]
        node.output[:] = [inner.get(name, name) for name in node.output]
        graph.nodes.append(node)
    for name in outputs:
        graph.cast(inner[name], np.float32, out=[name])
    for port in graph.inputs + graph.outputs:
        if port.name.startswith((PAST, PRESENT)):
            port.type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
    return graph


def _floats(ports: list[onnx.ValueInfoProto]) -> list[str]:
    outside_cache = (port for port in ports if not port.name.startswith((PAST, PRESENT)))
    return [port.name for port in outside_cache if port.type.tensor_type.elem_type == onnx.TensorProto.FLOAT]

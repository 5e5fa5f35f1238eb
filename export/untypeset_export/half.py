"""Make a directly exported graph compute in 16 bits, which CUDA's fused attention demands.

Not all of it can: one of the decoder's feed-forward layers writes values near 120,000, and fp16 ends at 65,504. So
the running sum between layers stays in fp32, and with it the decoder's gates and the products that follow them.
"""

from dataclasses import replace

import numpy as np
import onnx

from untypeset_export.graph import Graph, is_float
from untypeset_models.graphs import PAST, PRESENT

FloatType = type[np.float16] | type[np.float32]

_HALF_OPERATORS = frozenset(("MatMulNBits", "MultiHeadAttention", "GroupQueryAttention", "FastGelu", "Split"))
_GATE = "Mul"


def in_half_precision(source: Graph) -> Graph:
    """The cache becomes 16-bit too; other inputs and outputs keep their types, so one loop runs both kinds."""
    graph = replace(source, nodes=[], weights=dict(source.weights))
    for port in graph.inputs + graph.outputs:
        if port.name.startswith((PAST, PRESENT)):
            port.type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
    types: dict[str, FloatType] = {
        port.name: np.float32 for port in graph.inputs if port.type.tensor_type.elem_type == onnx.TensorProto.FLOAT
    }
    gated = {node.output[0] for node in source.nodes if node.op_type == _GATE}
    results = {port.name for port in graph.outputs if port.type.tensor_type.elem_type == onnx.TensorProto.FLOAT}
    for node in source.nodes:
        half = node.op_type in _HALF_OPERATORS and node.input[0] not in gated
        wanted = np.float16 if half else np.float32
        node.input[:] = [_converted(graph, name, wanted, types) for name in node.input]
        graph.nodes.append(node)
        if half and (result := node.output[0]) in results:
            node.output[0] = graph.name("result")
            graph.cast(node.output[0], np.float32, out=[result])
        types.update((name, wanted) for name in node.output if name)
    return graph


def _converted(graph: Graph, name: str, wanted: FloatType, types: dict[str, FloatType]) -> str:
    """The name of this tensor in the wanted type. Whole numbers and the cache stay as they are."""
    if wanted is np.float16 and name in graph.weights and is_float(graph.weights[name]):
        graph.weights[name] = graph.weights[name].astype(np.float16)
    if types.get(name, wanted) is wanted:
        return name
    converted = f"{name}_{wanted.__name__}"
    if converted not in types:
        types[graph.cast(name, wanted, out=[converted])] = wanted
    return converted

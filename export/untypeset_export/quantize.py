"""The one quantizer: it rewrites each product with a weight matrix, whichever exporter wrote the graph."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, reduce

import numpy as np

from untypeset_export.graph import CONTRIB, Array, Graph
from untypeset_models.graphs import LOGITS

# Every width in the model is a multiple of this.
BLOCK = 64
# Large matrices are worked on this many rows at a time, to bound memory.
CHUNK_ROWS = 4096


@dataclass
class Rewriting:
    """The graph being written, and the inputs that products can share."""

    graph: Graph
    evened: dict[str, tuple[str, str]] = field(default_factory=dict)


# Writes `output = tensor @ matrix.T`, given (rewriting, tensor, matrix, output).
Product = Callable[[Rewriting, str, Array, str], None]


def quantize(source: Graph, body: Product, head: Product) -> Graph:
    """`head` is for the product that gives the logits, and `body` for all others."""
    graph = replace(source, nodes=[], weights=dict(source.weights))
    rewriting = Rewriting(graph)
    for node in source.nodes:
        if node.op_type == "MatMul" and node.input[1] in source.weights:
            product = head if node.output[0] == LOGITS else body
            product(rewriting, node.input[0], source.weights[node.input[1]].T, node.output[0])
        elif node.op_type == "Gather" and node.input[0] in source.weights:
            _lookup(graph, source.weights[node.input[0]], node.input[1], node.output[0])
        else:
            graph.nodes.append(node)
    return graph


def in_blocks(bits: int, integer_arithmetic: bool) -> Product:
    """Weights with a scale for each block of inputs."""

    def product(rewriting: Rewriting, tensor: str, matrix: Array, output: str) -> None:
        codes, scales = _block_codes(matrix, bits)
        outputs, inputs = matrix.shape
        sizes = {"K": inputs, "N": outputs, "bits": bits, "block_size": BLOCK}
        accuracy = 4 if integer_arithmetic else 0
        operator = f"{CONTRIB}.MatMulNBits"
        rewriting.graph.add(operator, tensor, codes, scales, out=[output], accuracy_level=accuracy, **sizes)

    return product


def _lookup(graph: Graph, table: Array, indices: str, output: str) -> None:
    codes, scales = _block_codes(table, 8)
    operator = f"{CONTRIB}.GatherBlockQuantized"
    layout = {"bits": 8, "block_size": BLOCK, "gather_axis": 0, "quantize_axis": 1}
    graph.add(operator, codes.reshape(table.shape), indices, scales, out=[output], **layout)


def _block_codes(matrix: Array, bits: int) -> tuple[Array, Array]:
    """Packed codes [rows, blocks, bytes], whose zero is the middle code, and scales [rows, blocks]."""
    zero = 1 << (bits - 1)
    codes = np.empty((len(matrix), matrix.shape[1] // BLOCK, BLOCK * bits // 8), np.uint8)
    scales = np.empty(codes.shape[:2], np.float32)
    for start in range(0, len(matrix), CHUNK_ROWS):
        rows = slice(start, start + CHUNK_ROWS)
        blocks = matrix[rows].astype(np.float32).reshape(-1, codes.shape[1], BLOCK)
        # There is one more code below zero than above, so the scale takes the sign that gives it to the peak.
        peak = np.take_along_axis(blocks, np.abs(blocks).argmax(2, keepdims=True), 2)
        scale = np.where(peak == 0, 1, peak / -zero)
        whole = np.minimum(np.rint(blocks / scale) + zero, 2 * zero - 1).astype(np.uint8)
        codes[rows] = whole if bits == 8 else whole[..., ::2] | whole[..., 1::2] << 4
        scales[rows] = scale[..., 0]
    return codes, scales


def in_integers(rewriting: Rewriting, tensor: str, matrix: Array, output: str) -> None:
    """An 8-bit by 8-bit product, which is two to four times as fast as any other on a CPU.

    It has one scale for all of its input, so a few huge values would leave no precision for the rest. Those are
    evened out first, in two exact steps: a rotation spreads large channels, and each token is brought to unit length.
    """
    graph = rewriting.graph
    if tensor not in rewriting.evened:
        rewriting.evened[tensor] = _even_out(graph, tensor, matrix.shape[1])
    even, lengths = rewriting.evened[tensor]
    rotated = (matrix.astype(np.float32).reshape(-1, BLOCK) @ _hadamard()).reshape(matrix.shape)
    scales = _saturation_free_scales(rotated)
    codes = np.rint(rotated / scales[:, None]).astype(np.int8)
    product = graph.add(f"{CONTRIB}.DynamicQuantizeMatMul", even, codes.T, scales)
    graph.add("Mul", product, lengths, out=[output])


def _even_out(graph: Graph, tensor: str, width: int) -> tuple[str, str]:
    blocks = graph.reshape(tensor, 0, -1, BLOCK)
    rotated = graph.reshape(graph.add("MatMul", blocks, _hadamard()), 0, -1, width)
    lengths = graph.add("ReduceL2", rotated, np.array([-1], np.int64))
    return graph.add("Div", rotated, lengths), lengths


@cache
def _hadamard() -> Array:
    signs = reduce(np.kron, [np.array([[1, 1], [1, -1]])] * (BLOCK.bit_length() - 1))
    # Random signs keep a constant offset from gathering in one channel.
    flips = np.where(np.random.RandomState(0).rand(BLOCK, 1) < 0.5, -1, 1)
    return np.asarray(flips * signs / np.sqrt(BLOCK), np.float32)


def _saturation_free_scales(matrix: Array) -> Array:
    """One scale a row. AVX2 adds two neighbouring products in 16 bits, which holds 255 * 128 and no more."""
    pairs = np.abs(matrix[:, ::2] + matrix[:, 1::2]).max(1)
    # Rounding each of a pair can add one to their sum.
    return np.asarray(np.maximum(np.maximum(pairs, np.abs(matrix).max(1)) / 127, np.finfo(np.float32).tiny), np.float32)

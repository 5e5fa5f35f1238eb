"""Write fused graphs straight from the checkpoint's tensors: a SigLIP encoder and a Llama decoder."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from untypeset_export.graph import CONTRIB, Array, Graph, value
from untypeset_export.weights import Weights
from untypeset_models import graphs as io


def direct_graphs(checkpoint: Path) -> Iterator[tuple[str, Graph]]:
    for file, build in ((io.ENCODER, encoder), (io.EMBEDDING, embedding), (io.DECODER, decoder)):
        yield file, build(Weights(checkpoint))


def encoder(weights: Weights) -> Graph:
    config = weights.config["vision_config"]
    side, shuffle = config["image_size"] // config["patch_size"], weights.config["scale_factor"]
    projection = weights["connector.modality_projection.proj.weight"]
    graph = Graph(
        inputs=[value(io.PIXELS, np.float32, ["tiles", 3, io.TILE_PIXELS, io.TILE_PIXELS])],
        outputs=[value(io.FEATURES, np.float32, ["tiles", (side // shuffle) ** 2, len(projection)])],
    )

    def add_and_norm(residual: str | Array, update: str, bias: str, norm: str) -> tuple[str, str]:
        total = graph.add("Add", graph.add("Add", update, weights[f"{bias}.bias"]), residual)
        gains = weights[f"{norm}.weight"], weights[f"{norm}.bias"]
        return graph.add("LayerNormalization", total, *gains, epsilon=config["layer_norm_eps"]), total

    layers = [f"vision_model.encoder.layers.{n}" for n in range(config["num_hidden_layers"])]
    norms = [*(f"{layer}.layer_norm1" for layer in layers), "vision_model.post_layernorm"]
    # A convolution whose stride is its size is one product, which spares CUDA the need for cuDNN's kernels.
    patching = "vision_model.embeddings.patch_embedding"
    kernel = graph.constant(weights[f"{patching}.weight"].reshape(config["hidden_size"], -1).T)
    # In 8 bits this one small matrix does more harm than all the layers after it.
    graph.unquantized.add(kernel)
    patches = graph.reshape(io.PIXELS, -1, 3, side, config["patch_size"], side, config["patch_size"])
    patches = graph.reshape(graph.add("Transpose", patches, perm=[0, 2, 4, 1, 3, 5]), 0, side * side, -1)
    # Tiles are always whole, so patch n has position n.
    positions = weights["vision_model.embeddings.position_embedding.weight"][None]
    hidden, residual = add_and_norm(positions, graph.add("MatMul", patches, kernel), patching, norms[0])
    for layer, next_norm in zip(layers, norms[1:], strict=True):
        update = _encoder_attention(graph, weights, f"{layer}.self_attn", hidden, config["num_attention_heads"])
        hidden, residual = add_and_norm(residual, update, f"{layer}.self_attn.out_proj", f"{layer}.layer_norm2")
        wide = graph.add("MatMul", hidden, weights[f"{layer}.mlp.fc1.weight"].T)
        wide = graph.add(f"{CONTRIB}.FastGelu", wide, weights[f"{layer}.mlp.fc1.bias"])
        update = graph.add("MatMul", wide, weights[f"{layer}.mlp.fc2.weight"].T)
        hidden, residual = add_and_norm(residual, update, f"{layer}.mlp.fc2", next_norm)
    # Each square of shuffle x shuffle patches becomes one token.
    squares = graph.reshape(hidden, 0, side // shuffle, shuffle, side // shuffle, -1)
    squares = graph.reshape(graph.add("Transpose", squares, perm=[0, 1, 3, 2, 4]), 0, (side // shuffle) ** 2, -1)
    graph.add("MatMul", squares, projection.T, out=[io.FEATURES])
    return graph


def _encoder_attention(graph: Graph, weights: Weights, name: str, hidden: str, heads: int) -> str:
    parts = [graph.name(part) for part in "qkv"]
    graph.add("Split", _project_qkv(graph, weights, name, hidden), out=parts, axis=2, num_outputs=3)
    bias = np.concatenate([weights[f"{name}.{part}_proj.bias"] for part in "qkv"])
    mixed = graph.add(f"{CONTRIB}.MultiHeadAttention", *parts, bias, num_heads=heads)
    return graph.add("MatMul", mixed, weights[f"{name}.out_proj.weight"].T)


def _project_qkv(graph: Graph, weights: Weights, name: str, hidden: str) -> str:
    return graph.add("MatMul", hidden, np.concatenate([weights[f"{name}.{part}_proj.weight"] for part in "qkv"]).T)


def embedding(weights: Weights) -> Graph:
    table = weights["text_model.embed_tokens.weight"]
    graph = Graph(
        inputs=[value(io.TOKENS, np.int64, [1, "tokens"])],
        outputs=[value(io.EMBEDS, np.float32, [1, "tokens", table.shape[1]])],
    )
    graph.add("Gather", table, io.TOKENS, out=[io.EMBEDS])
    return graph


def decoder(weights: Weights) -> Graph:
    config = weights.config["text_config"]
    graph = _empty_decoder(weights)
    rotation = [graph.constant(table) for table in _rotation_tables(config["head_dim"], config["rope_theta"])]
    epsilon = config["rms_norm_eps"]

    def add_and_norm(residual: str, update: str, norm: str) -> tuple[str, str]:
        outputs = [graph.name("normed"), "", "", graph.name("residual")]
        operator = f"{CONTRIB}.SkipSimplifiedLayerNormalization"
        return graph.add(operator, residual, update, weights[norm], out=outputs, epsilon=epsilon), outputs[3]

    layers = [f"text_model.layers.{n}" for n in range(config["num_hidden_layers"])]
    norms = [*(f"{layer}.input_layernorm.weight" for layer in layers), "text_model.norm.weight"]
    residual = io.EMBEDS
    hidden = graph.add("SimplifiedLayerNormalization", residual, weights[norms[0]], axis=-1, epsilon=epsilon)
    for number, layer in enumerate(layers):
        mixed = graph.add(
            f"{CONTRIB}.GroupQueryAttention",
            *(_project_qkv(graph, weights, f"{layer}.self_attn", hidden), "", ""),
            *(*io.cache_names(io.PAST, number), io.LAST_POSITION, io.TOTAL_LENGTH, *rotation),
            out=[graph.name("mixed"), *io.cache_names(io.PRESENT, number)],
            num_heads=config["num_attention_heads"],
            kv_num_heads=config["num_key_value_heads"],
            do_rotary=1,
        )
        update = graph.add("MatMul", mixed, weights[f"{layer}.self_attn.o_proj.weight"].T)
        hidden, residual = add_and_norm(residual, update, f"{layer}.post_attention_layernorm.weight")
        hidden, residual = add_and_norm(residual, _gated(graph, weights, f"{layer}.mlp", hidden), norms[number + 1])
    rows = graph.add("Gather", hidden, io.LOGIT_ROWS, axis=1)
    graph.add("MatMul", rows, weights["text_model.embed_tokens.weight"].T, out=[io.LOGITS])
    return graph


def _gated(graph: Graph, weights: Weights, name: str, hidden: str) -> str:
    gate = graph.add("MatMul", hidden, weights[f"{name}.gate_proj.weight"].T)
    up = graph.add("MatMul", hidden, weights[f"{name}.up_proj.weight"].T)
    # With an alpha of one, QuickGelu is SiLU.
    wide = graph.add("Mul", graph.add(f"{CONTRIB}.QuickGelu", gate, alpha=1.0), up)
    return graph.add("MatMul", wide, weights[f"{name}.down_proj.weight"].T)


def _empty_decoder(weights: Weights) -> Graph:
    config = weights.config["text_config"]

    def cache(prefix: str) -> list[str]:
        return [name for layer in range(config["num_hidden_layers"]) for name in io.cache_names(prefix, layer)]

    shape = [1, config["num_key_value_heads"], "capacity", config["head_dim"]]
    return Graph(
        inputs=[
            value(io.EMBEDS, np.float32, [1, "tokens", config["hidden_size"]]),
            value(io.LAST_POSITION, np.int32, [1]),
            value(io.TOTAL_LENGTH, np.int32, [1]),
            value(io.LOGIT_ROWS, np.int64, ["rows"]),
            *(value(name, np.float32, shape) for name in cache(io.PAST)),
        ],
        outputs=[
            value(io.LOGITS, np.float32, [1, "rows", config["vocab_size"]]),
            *(value(name, np.float32, shape) for name in cache(io.PRESENT)),
        ],
        metadata={io.SHARES_CACHE: "yes"},
    )


def _rotation_tables(head_size: int, theta: float) -> tuple[Array, Array]:
    angles = np.outer(np.arange(io.CONTEXT_TOKENS), theta ** -(np.arange(0, head_size, 2) / head_size))
    return np.cos(angles), np.sin(angles)

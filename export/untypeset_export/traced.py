"""Trace the checkpoint's own PyTorch code with Optimum: standard operators only, and no line shared with `direct`.

Optimum has no configuration for Idefics3, so each part is wrapped in a module with the runtime's inputs and outputs.
"""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from optimum.exporters.onnx import OnnxConfig
from optimum.exporters.onnx.convert import export_pytorch
from optimum.utils import NormalizedConfig

from untypeset_export.graph import Graph
from untypeset_export.pytorch import load_in_transformers
from untypeset_models import graphs as io

OPSET = 18
Axes = dict[str, dict[int, str]]


class _Part(torch.nn.Module):
    """`examples` are the inputs that it is traced on; `inputs` and `outputs` name the axes that vary."""

    examples: dict[str, Any]
    inputs: Axes
    outputs: Axes

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model, self.config = model, model.config


class _Encoder(_Part):
    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.examples = {io.PIXELS: torch.zeros(1, 3, io.TILE_PIXELS, io.TILE_PIXELS)}
        self.inputs, self.outputs = {io.PIXELS: {0: "tiles"}}, {io.FEATURES: {0: "tiles"}}

    def forward(self, pixel_values: Any) -> dict[str, Any]:
        vision = self.model.model.vision_model
        hidden = vision.encoder(inputs_embeds=vision.embeddings(pixel_values)).last_hidden_state
        return {io.FEATURES: self.model.model.connector(vision.post_layernorm(hidden))}


class _Embedding(_Part):
    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.examples = {io.TOKENS: torch.zeros(1, 2, dtype=torch.int64)}
        self.inputs, self.outputs = {io.TOKENS: {1: "tokens"}}, {io.EMBEDS: {1: "tokens"}}

    def forward(self, input_ids: Any) -> dict[str, Any]:
        return {io.EMBEDS: self.model.get_input_embeddings()(input_ids)}


class _Decoder(_Part):
    def __init__(self, model: Any) -> None:
        super().__init__(model)
        text = model.config.text_config
        layers, old, new = range(text.num_hidden_layers), 3, 2
        past = torch.zeros(1, text.num_key_value_heads, old, text.head_dim)
        self.examples = {
            io.EMBEDS: torch.zeros(1, new, text.hidden_size),
            io.LAST_POSITION: torch.tensor([old + new - 1], dtype=torch.int32),
            io.TOTAL_LENGTH: torch.tensor([old + new], dtype=torch.int32),
            io.LOGIT_ROWS: torch.arange(new),
            io.PAST: [(past.clone(), past.clone()) for _ in layers],
        }
        self.inputs = {io.EMBEDS: {1: "tokens"}, io.LAST_POSITION: {}, io.TOTAL_LENGTH: {}, io.LOGIT_ROWS: {0: "rows"}}
        self.inputs |= {name: {2: "past"} for layer in layers for name in io.cache_names(io.PAST, layer)}
        self.outputs = {io.LOGITS: {1: "rows"}}
        self.outputs |= {name: {2: "total"} for layer in layers for name in io.cache_names(io.PRESENT, layer)}

    def forward(
        self, inputs_embeds: Any, last_position: Any, total_length: Any, logit_rows: Any, past_key_values: Any
    ) -> dict[str, Any]:
        count = inputs_embeds.shape[1]
        positions = torch.arange(count) + (last_position.long() + 1 - count)
        in_future = torch.arange(total_length[0].long()) > positions[:, None]
        result = self.model.model.text_model(
            inputs_embeds=inputs_embeds,
            attention_mask=(in_future * torch.finfo(torch.float32).min)[None, None],
            position_ids=positions[None],
            cache_position=positions,
            past_key_values=past_key_values,
            use_cache=True,
        )
        logits = self.model.lm_head(result.last_hidden_state.index_select(1, logit_rows))
        return {io.LOGITS: logits, io.PAST: result.past_key_values}


class _Description(OnnxConfig):
    NORMALIZED_CONFIG_CLASS = NormalizedConfig

    def __init__(self, part: _Part) -> None:
        super().__init__(part.config)
        self._part, self.use_past = part, io.PAST in part.examples

    @property
    def inputs(self) -> Axes:
        return self._part.inputs

    @property
    def outputs(self) -> Axes:
        return self._part.outputs

    def generate_dummy_inputs(self, framework: str = "pt", **shapes: Any) -> dict[str, Any]:
        return self._part.examples


def traced_graphs(checkpoint: Path, scratch: Path) -> Iterator[tuple[str, Graph]]:
    model = load_in_transformers(checkpoint, attention="eager")
    traced = scratch / "traced.onnx"
    for file, kind in ((io.ENCODER, _Encoder), (io.EMBEDDING, _Embedding), (io.DECODER, _Decoder)):
        part = kind(model)
        # The tracer warns of every branch that it fixes. The tests compare the result with transformers.
        with warnings.catch_warnings(action="ignore"):
            export_pytorch(part, _Description(part), OPSET, traced)
        graph = Graph.load(traced)
        traced.unlink()
        yield file, graph

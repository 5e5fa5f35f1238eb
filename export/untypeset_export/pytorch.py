"""The checkpoint as transformers runs it. The Optimum route traces this, and the benchmarks compare with it."""

from pathlib import Path
from typing import Any

import torch
from transformers import Idefics3ForConditionalGeneration


def load_in_transformers(checkpoint: Path, attention: str = "sdpa") -> Any:
    """In fp32, with true position ids."""
    model: Any = Idefics3ForConditionalGeneration.from_pretrained(
        checkpoint, dtype=torch.float32, attn_implementation=attention
    )
    embeddings = model.model.vision_model.embeddings

    # transformers 4.57 numbers a tile's rows and columns 0, 0, 1 ... 30, and the model then invents text.
    # Tiles are always whole, so patch n simply has position n.
    def embed(pixel_values: Any, patch_attention_mask: Any = None) -> Any:
        return (
            embeddings.patch_embedding(pixel_values).flatten(2).transpose(1, 2) + embeddings.position_embedding.weight
        )

    embeddings.forward = embed
    return model.eval()

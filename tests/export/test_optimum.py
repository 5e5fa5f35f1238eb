"""Optimum's trace shares no code with the direct exporter, so their agreement with transformers proves both."""

from importlib.resources import files
from itertools import islice

import numpy as np
import pymupdf
import pytest
from PIL import Image
from support.model import read_sample

from untypeset.pixels.region import whole_page
from untypeset.pixels.sheet import Sheet
from untypeset_export import export_model
from untypeset_export.install import write_graphs
from untypeset_models import store, tiles
from untypeset_models.engine import PAGE_INSTRUCTION, Engine

pytest.importorskip("optimum", reason="needs the `optimum` extra")

TOKENS = 160


@pytest.fixture(scope="module")
def page():
    """The top of the sample paper: a title, prose and mathematics, on seven tiles."""
    with pymupdf.open(files("untypeset") / "sample" / "sample.pdf") as pdf:
        image = Sheet.of(whole_page(pdf[0], 1)).image
    return image.crop((0, 0, image.width, 1024)).resize((1536, 1024), Image.Resampling.LANCZOS)


@pytest.fixture(scope="module")
def reference(checkpoint, page):
    """What transformers makes of the page, with its own preprocessing and prompt: its text, and its first logits."""
    import torch
    from transformers import Idefics3ImageProcessor, Idefics3Processor, PreTrainedTokenizerFast

    from untypeset_export.pytorch import load_in_transformers

    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(checkpoint / "tokenizer.json"))
    images = Idefics3ImageProcessor(size={"longest_edge": 1536}, max_image_size={"longest_edge": 512})
    prompt = f"<|start_of_role|>user<|end_of_role|><image>{PAGE_INSTRUCTION}<|end_of_text|>\n{tiles.ANSWER}"
    inputs = Idefics3Processor(images, tokenizer, image_seq_len=64)(text=prompt, images=[page], return_tensors="pt")
    inputs.pop("token_type_ids", None)
    with torch.inference_mode():
        result = load_in_transformers(checkpoint).generate(
            **inputs,
            max_new_tokens=TOKENS,
            do_sample=False,
            use_cache=True,
            output_logits=True,
            return_dict_in_generate=True,
        )
    tokens = result.sequences[0, inputs["input_ids"].shape[1] :]
    return tokenizer.decode(tokens, clean_up_tokenization_spaces=False), result.logits[0][0].numpy()


@pytest.mark.parametrize("exporter", ["direct", "optimum"])
def test_fp32_graphs_read_a_real_page_as_transformers_does(exporter, checkpoint, page, reference, tmp_path):
    write_graphs(checkpoint, tmp_path, exporter, None, lambda *step: None)
    engine = Engine(tmp_path)
    engine.look(page, tiles.Grid(3, 2))
    text, logits = reference

    assert "</text>" in text
    np.testing.assert_allclose(engine.logits_after(""), logits, atol=0.01)
    assert "".join(piece.text for piece in islice(engine.answer(), TOKENS))[: len(text)] == text


def test_the_optimum_route_installs_a_quantized_model_that_reads(checkpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("UNTYPESET_HOME", str(tmp_path))
    folder = export_model(exporter="optimum", source=checkpoint)

    assert store.installed("cpu").manifest.exporter == "optimum"
    assert sum(file.stat().st_size for file in folder.iterdir()) < 350e6
    assert "<formula>" in read_sample(Engine(folder))

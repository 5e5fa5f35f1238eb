"""Read PDFs with the fp32 checkpoint in transformers: scans_baseline.py OUTPUT PDF...

It writes the model's tags for each file to OUTPUT/NAME.json, as a list with one string a page. The preprocessing and
the greedy decoding are transformers' own; only the position ids are corrected.
"""

import json
import sys
import time
from pathlib import Path

import pymupdf
import torch
from huggingface_hub import snapshot_download
from PIL import Image
from transformers import AutoProcessor

from untypeset_export.pytorch import load_in_transformers
from untypeset_models.catalog import GRANITE_DOCLING

PROMPT = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "Convert this page to docling."}]}]
LONGEST_SIDE_PIXELS = 2048
# Above what a dense page needs, and low enough that a page that loops does not flatter the ratio.
MAX_NEW_TOKENS = 3072


def main() -> None:
    output, *pdfs = map(Path, sys.argv[1:])
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = Path(
        snapshot_download(
            GRANITE_DOCLING.repository,
            revision=GRANITE_DOCLING.revision,
            allow_patterns=["*.json", "*.jinja", "*.txt", "*.safetensors"],
        )
    )
    processor, model = AutoProcessor.from_pretrained(checkpoint), load_in_transformers(checkpoint)
    prompt = processor.apply_chat_template(PROMPT, add_generation_prompt=True)
    for pdf in pdfs:
        pages = []
        for page in pymupdf.open(pdf):
            started = time.perf_counter()
            scale = LONGEST_SIDE_PIXELS / max(page.rect.width, page.rect.height)
            pixels = page.get_pixmap(matrix=pymupdf.Matrix(scale, scale))
            image = Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)
            inputs = processor(text=prompt, images=[image], return_tensors="pt")
            with torch.inference_mode():
                tokens = model.generate(**inputs, max_new_tokens=MAX_NEW_TOKENS, do_sample=False, use_cache=True)
            new = tokens[0, inputs["input_ids"].shape[1] :]
            pages.append(processor.decode(new, skip_special_tokens=False, clean_up_tokenization_spaces=False))
            print(f"{pdf.name}: {len(new)} tokens, {time.perf_counter() - started:.0f} s", file=sys.stderr)
        (output / f"{pdf.stem}.json").write_text(json.dumps(pages), "utf-8")


if __name__ == "__main__":
    main()

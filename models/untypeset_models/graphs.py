"""The three graphs of an export: their files, inputs and outputs. Every exporter writes them; one loop runs them."""

TOKENIZER = "tokenizer.json"

# pixel_values [tiles, 3, 512, 512] -> image_features [tiles, 64, width]
ENCODER = "encoder.onnx"
PIXELS, FEATURES = "pixel_values", "image_features"

# input_ids [1, tokens] -> inputs_embeds [1, tokens, width]
EMBEDDING = "embedding.onnx"
TOKENS, EMBEDS = "input_ids", "inputs_embeds"

# inputs_embeds, last_position [1], total_length [1], logit_rows [rows] and the past -> logits [1, rows, vocabulary]
# and the present. The two lengths count the new tokens, and differ by one: CUDA wants one on the card, one off it.
DECODER = "decoder.onnx"
LAST_POSITION, TOTAL_LENGTH, LOGIT_ROWS, LOGITS = "last_position", "total_length", "logit_rows", "logits"
PAST, PRESENT = "past_key_values", "present"

# A decoder with this key in its metadata writes into the cache that it is given.
SHARES_CACHE = "shares_cache"

TILE_PIXELS = 512
# A page's tiles take up to 1,150 of these tokens, and the densest pages some 3,000 more.
CONTEXT_TOKENS = 6144


def cache_names(prefix: str, layer: int) -> tuple[str, str]:
    return f"{prefix}.{layer}.key", f"{prefix}.{layer}.value"

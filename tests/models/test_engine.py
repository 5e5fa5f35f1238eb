import subprocess
import sys
from itertools import count, islice

import numpy as np
import pytest
from support.model import look_at_sample, model_folder

from untypeset_models import graphs, tiles
from untypeset_models.decoder import open_decoder
from untypeset_models.drafts import Drafter
from untypeset_models.errors import Cancelled
from untypeset_models.sessions import open_session
from untypeset_models.vocabulary import Vocabulary

HEADING = "<doctag><section_header_level_1><loc_43><loc_39><loc_387><loc_75>"


@pytest.fixture(scope="module")
def looking(engine):
    look_at_sample(engine)
    return engine


def words(pieces):
    return "".join(piece.text for piece in pieces)


def test_an_answer_goes_on_from_its_opening_and_can_be_left_and_asked_again(looking):
    first = list(islice(looking.answer(HEADING), 4))

    assert words(first) == "Counting the stairs"
    assert all(0.5 < piece.probability <= 1 for piece in first)
    assert list(islice(looking.answer(HEADING), 4)) == first


def test_a_cancel_ends_the_answer_at_the_next_step(looking):
    pieces = []
    with pytest.raises(Cancelled):
        for piece in looking.answer(HEADING, cancelled=lambda: len(pieces) >= 2):
            pieces.append(piece)
    assert len(pieces) == 2


def test_a_cancel_is_heard_inside_a_tile_and_leaves_the_encoder_usable(engine):
    tile, polls = np.zeros((1, 3, 512, 512), np.float32), count()
    with pytest.raises(Cancelled):
        engine.encode(tile, cancelled=lambda: next(polls) >= 0)
    assert engine.encode(tile).shape == (1, tiles.TOKENS_A_TILE, 576)


def test_tokens_that_are_forgotten_leave_no_trace_in_the_cache(model_home):
    decoder = open_decoder(open_session(model_folder(model_home) / graphs.DECODER, "cpu"), "cpu")
    start, wrong, right = np.random.default_rng(0).normal(0, 0.1, (3, 1, 4, 576)).astype(np.float32)
    decoder.feed(start, rows=1)
    expected = decoder.feed(right, rows=4).copy()

    decoder.length = 4
    assert not np.allclose(decoder.feed(wrong, rows=4), expected)
    decoder.length = 4
    np.testing.assert_array_equal(decoder.feed(right, rows=4), expected)


def test_a_draft_goes_on_with_what_has_repeated_and_only_that():
    drafter = Drafter()
    for token in [1, 2, 3, 4, 5, 6]:
        drafter.add(token)
    assert drafter.draft() == []
    for token in [1, 2, 3]:
        drafter.add(token)
    assert drafter.draft()[:3] == [4, 5, 6]


def test_a_character_split_over_tokens_is_given_whole(checkpoint):
    vocabulary = Vocabulary(checkpoint / graphs.TOKENIZER)
    tokens = vocabulary.encode("⋙")
    assert (vocabulary.decode(tokens[:1]), vocabulary.decode(tokens)) == (None, "⋙")


def test_importing_the_store_is_light_and_turns_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    script = (
        "import os, sys, untypeset_export, untypeset_models.store;"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], *{'numpy', 'onnxruntime', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1"]

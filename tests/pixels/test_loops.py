import pytest
from PIL import Image

from untypeset.document import Place
from untypeset.geometry import Box
from untypeset.pixels.doctags import Transcript
from untypeset.pixels.loops import cut_loop, repetition_start
from untypeset.pixels.sheet import Sheet

# Print everywhere on the upper half, and bare paper below.
IMAGE = Image.new("RGB", (500, 500), "white")
IMAGE.paste(Image.effect_noise((500, 250), 100))
SHEET = Sheet(IMAGE, Place(1, Box(0, 0, 500, 500)))


def line(top, text):
    return f"<text><loc_50><loc_{top}><loc_400><loc_{top + 8}>{text}</text>"


def kept_after_loop(pieces):
    transcript = Transcript()
    for piece in pieces:
        transcript.add(piece)
        if cut_loop(transcript, SHEET):
            return [element.text for element in transcript.elements]
    return None


@pytest.mark.parametrize("again", ["ha", r"\quad ", "and so the stairs go down, ", "".join(map(str, range(150)))])
def test_a_loop_is_cut_back_to_its_first_round(again):
    assert kept_after_loop(["<text>Start:", *[again] * 500]) == ["Start:" + again]


@pytest.mark.parametrize("text", [r"0 & 0 & 0 & 0 & 0 & 0 \\ " * 12, "Contents " + ". " * 80, str(list(range(900)))])
def test_what_is_really_printed_is_no_loop(text):
    assert repetition_start(text) is None


def test_elements_written_again_over_the_same_place_are_dropped():
    assert kept_after_loop([line(10, "One"), line(20, "Two")] * 9) == ["One", "Two"]


def test_elements_that_run_on_over_bare_paper_are_dropped():
    assert kept_after_loop(line(top, f"at {top}") for top in range(220, 500, 20)) == ["at 220", "at 240"]


def test_equal_lines_that_are_printed_are_kept():
    assert kept_after_loop(line(top, "Again.") for top in range(10, 240, 10)) is None

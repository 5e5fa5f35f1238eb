import io

import pytest
from PIL import Image

from untypeset.formats import export_text


@pytest.fixture
def export(tmp_path):
    """`export(markdown, to)` gives the file and the formulas shown as source. It has `my figures/a.png` to link to."""
    picture = io.BytesIO()
    Image.new("RGB", (288, 144), "teal").save(picture, "PNG")

    def run(markdown, to, name="paper"):
        target = tmp_path / f"{name}.{to}"
        return target, export_text(markdown, {"a.png": picture.getvalue()}, "my figures", to, target)

    return run

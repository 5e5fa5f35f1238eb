import base64
import json
from importlib.resources import files

import jsonschema
import pytest

import untypeset
from untypeset import document as kinds
from untypeset.geometry import Box
from untypeset.sample import SAMPLE_PDF

SCHEMA = json.loads(files("untypeset.formats").joinpath("document.schema.json").read_bytes())


def subclasses(kind):
    found = vars(kinds).values()
    return {other for other in found if isinstance(other, type) and issubclass(other, kind)} - {kind}


def test_every_kind_of_block_fits_the_schema():
    spans = kinds.Text("a", bold=True, url="https://e.org"), kinds.InlineFormula("x"), kinds.FootnoteMark("1")
    place = {"places": (kinds.Place(3, Box(1, 2, 3.14159, 4)),), "reader": kinds.Reader.MODEL, "doubt": "odd"}
    blocks = [
        kinds.Formula((kinds.FormulaLine("x", "1"),), **place),
        *(kind(spans) for kind in subclasses(kinds.TextBlock)),
        *(kinds.Table(((kinds.Cell(spans, 2),),)), kinds.Code("a"), kinds.Figure(), kinds.Unread("it hung")),
    ]
    assert set(map(type, blocks)) == subclasses(kinds.Block) - {kinds.TextBlock}
    written = json.loads(untypeset.to_json(untypeset.Document(kinds.Page.of(3, blocks).blocks)))
    jsonschema.validate(written, SCHEMA)
    assert {block["kind"] for block in written["blocks"]} == set(
        SCHEMA["$defs"]["block"]["properties"]["kind"]["examples"]
    )
    first = written["blocks"][0]
    assert [first[key] for key in ("kind", "page", "box", "reader", "doubt")] == [
        "formula",
        3,
        [1, 2, 3.14, 4],
        "model",
        "odd",
    ]
    del first["lines"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(written, SCHEMA)


def test_a_real_papers_figure_is_linked_or_embedded(tmp_path):
    document = untypeset.convert(SAMPLE_PDF)
    linked = untypeset.save(document, tmp_path / "a.json").data
    embedded = untypeset.render(document, "json", dialect=untypeset.Dialect(figures="embedded")).data
    jsonschema.validate(json.loads(linked), SCHEMA)
    [path], [address] = (
        [b["picture"] for b in json.loads(data)["blocks"] if b["kind"] == "figure"] for data in (linked, embedded)
    )
    assert (tmp_path / path).read_bytes() == base64.b64decode(address.removeprefix("data:image/png;base64,"))

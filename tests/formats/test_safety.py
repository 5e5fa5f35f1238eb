"""Text that tries to read a file, run a program or reach a server. The files and the server are the tests' own."""

import re
import zipfile
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pymupdf
import pytest
from PIL import Image
from support.readers import compiled, needs, printed_by_chromium, words_of

from untypeset.formats.pandoc import run_pandoc

pytestmark = needs("pandoc")

SECRET = "swordfish"
HOSTILE = r"""---
header-includes: \input{FILE}
---

# \input{FILE} $\input{FILE}$ <script>document.write("ran" + "script")</script>

\input{FILE} ^^5cinput{FILE} `\input{FILE}` `\input{FILE}`{=latex} \immediate\write18{touch made}

$^^5cinput{FILE}$ $\^^69nput{FILE}$ $\text{\input{FILE}}$ $\csname input\endcsname{FILE}$
$\begin{input}{FILE}\end{input}$
$\begin{array}{@{\input{FILE}}c} a \end{array}$ $\href{javascript:go()}{a}$ $\text{<img src="SERVER/math">}$

$$
a \tag{\input{FILE}}
$$

$$
a \end{equation}\input{FILE}\begin{equation} % \tag{1}
$$

```{=latex}
\input{FILE}
```

```
\end{verbatim}
\input{FILE}
\begin{verbatim}
```

A note.[^1] [a](javascript:go()) [b](file://FILE) [c](run:made) [d](https://e.org/}\input{FILE}) <https://e.org/^^5c>
![](PICTURE) ![](file://PICTURE) ![](SERVER/a.png) ![](my%20figures/../private.png)
![](data:image/svg+xml;base64,PHN2Zy8+)
![\input{FILE}](my%20figures/a.png) <a href="javascript:go()" onclick="go()">e</a> <b onclick="go()">f</b>

<script>document.write("ran" + "script")</script>

<iframe src="SERVER/frame"></iframe><link rel="stylesheet" href="SERVER/style">

<table><tr><td colspan="1}\input{FILE}" onclick="go()"><img src="SERVER/cell"></td></tr></table>

[^1]: Code:

    ```
    }\input{FILE}
    ```
"""


@pytest.fixture
def hostile(tmp_path):
    """The text, and the requests that its server has had, which must stay none."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    (tmp_path / "private.tex").write_text(SECRET)
    Image.new("RGB", (7, 7)).save(tmp_path / "private.png")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        places = {"FILE": "private.tex", "PICTURE": (tmp_path / "private.png").as_posix()}
        places["SERVER"] = f"http://127.0.0.1:{server.server_port}"
        yield re.sub("|".join(places), lambda name: places[name[0]], HOSTILE)
        server.shutdown()
    assert requests == []


@needs("pdflatex")
def test_tex_reads_no_file_and_runs_nothing(export, hostile):
    path, as_source = export(hostile, "tex")
    pdf = compiled(path)
    assert "private" not in path.with_suffix(".fls").read_text()
    assert "runsystem" not in path.with_suffix(".log").read_text(errors="replace")
    assert SECRET not in words_of(pdf)
    assert words_of(pdf).count(r"\input{private.tex}") > 10
    assert len(as_source) == 10
    assert {link["uri"][:13] for page in pdf for link in page.links([pymupdf.LINK_URI])} == {"https://e.org"}


@needs("pdflatex")
def test_a_file_name_cannot_become_a_command(export):
    path, _ = export("![](my%20figures/a.png)", "tex", name="a%b} ^^5cinput{é")
    assert len(compiled(path.rename(path.with_name("renamed.tex")))[0].get_images()) == 1


def test_word_holds_no_picture_or_link_but_the_documents_own(export, hostile):
    with zipfile.ZipFile(export(hostile, "docx")[0]) as docx:
        assert len([name for name in docx.namelist() if "media/" in name]) == 1
        relations = docx.read("word/_rels/document.xml.rels").decode()
    outside = [re.search('Target="(.{13})', tag)[1] for tag in relations.split("<") if "External" in tag]
    assert set(outside) == {"https://e.org"}


def test_html_holds_no_script_and_refers_to_nothing(export, hostile):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(export(hostile, "html")[0].read_text("utf-8"))
    assert not {tag for tag, _ in found} & {"script", "iframe", "link", "object", "embed", "svg"}
    assert not [name for _, attributes in found for name in attributes if name.startswith("on")]
    assert [attributes["src"][:14] for _, attributes in found if "src" in attributes] == ["data:image/png"]
    assert all(attributes.get("href", "#").startswith(("#", "https://e.org")) for _, attributes in found)


@needs("chromium")
def test_chromium_runs_and_fetches_nothing(export, hostile):
    words = words_of(printed_by_chromium(export(hostile, "html")[0]))
    assert "<script>" in words
    assert "ranscript" not in words


def test_pandoc_itself_is_kept_from_other_files(tmp_path):
    (tmp_path / "private.tex").write_text(SECRET)
    source = rf"\input{{{(tmp_path / 'private.tex').as_posix()}}} shown".encode()
    assert run_pandoc(["--from=latex", "--to=plain"], source).data.strip() == b"shown"

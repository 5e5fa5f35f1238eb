"""Downloads, by the hub's real client from a server of the test's own."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, hf_hub_url

from untypeset_export.checkpoint import fetch
from untypeset_models.catalog import Checkpoint
from untypeset_models.errors import Cancelled, ModelError

DATA = bytes(range(256)) * 400
DIGEST = hashlib.sha256(DATA).hexdigest()
TINY = Checkpoint("nobody/tiny", "a" * 40, {"model.safetensors": DIGEST}, len(DATA))


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        self.send_response(self.server.status)
        for name, value in {"ETag": DIGEST, "X-Repo-Commit": TINY.revision, "Content-Length": len(DATA)}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.data)

    def log_message(self, *words):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.requests, server.status, server.data = [], 200, DATA
    address = f"http://127.0.0.1:{server.server_port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    assert hf_hub_url(TINY.repository, "file").startswith(address), "these tests must not reach the real hub"
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def fetched(progress=lambda *step: None):
    return (fetch(progress, TINY) / "model.safetensors").read_bytes()


def test_a_download_reports_its_progress_sends_no_token_and_happens_once(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    steps = []
    assert fetched(lambda *step: steps.append(step)) == DATA
    assert steps[-1] == ("Downloading model.safetensors", len(DATA), len(DATA))
    assert not any("Authorization" in headers for headers in hub.requests)

    hub.requests.clear()
    assert fetched() == DATA
    assert hub.requests == []


def test_a_download_that_is_cut_off_leaves_nothing_and_can_be_run_again(hub, tmp_path):
    def cancel(label, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetched(cancel)
    assert not list(tmp_path.rglob("model.safetensors"))
    (tmp_path / "models--nobody--tiny" / "blobs" / "killed.incomplete").write_bytes(DATA[:9])

    assert fetched() == DATA
    assert not list(tmp_path.rglob("*.incomplete"))


def test_a_damaged_download_is_refused_and_then_replaced(hub):
    hub.data = DATA[::-1]
    with pytest.raises(ModelError, match="came damaged"):
        fetched()
    hub.data = DATA
    assert fetched() == DATA


def test_a_hub_that_refuses_gives_the_way_to_bring_the_model_on_a_disk(hub):
    hub.status = 403
    with pytest.raises(ModelError, match=r"could not be downloaded.*--from FOLDER"):
        fetched()
    assert hub.requests

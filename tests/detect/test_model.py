"""get-model, against a server on loopback, and where the model is looked for."""

import http.server
import re
import shutil
import threading
from pathlib import Path

import needs
import pytest
from needs import NETWORKS
from pictures import ASTRONAUT
from program import BUILD, PROGRAM, encrypt, files, run, tool
from scenes import MODEL

pytestmark = needs.module("download")
KEPT = f".local/share/chaoscrypt/models/{MODEL.name}"


class Hub(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        model = MODEL.read_bytes() if MODEL.exists() else bytes(1000)
        status, body, headers = {
            **{f"/{name}": (200, path.read_bytes(), {}) for name, path in NETWORKS.items() if path.exists()},
            "/model": (200, model, {}),
            "/moved": (302, b"", {"Location": "/model"}),
            "/changed": (200, model[:-1] + b"?", {}),
            "/cut": (200, model[:500], {"Content-Length": len(model)}),
            "/long": (200, model + bytes(1 << 20), {}),
        }.get(self.path, (403, b"no", {}))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    monkeypatch.delenv("CHAOSCRYPT_MODELS")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@needs.model
@needs.faces
def test_the_first_use_names_the_command_that_gets_the_model(hub):
    encrypt(ASTRONAUT, "--faces", status=1, says="`chaoscrypt get-model` downloads it")
    run("get-model", "--from", hub.url + "/moved", says="non-commercial")
    assert files("home") == [KEPT] and Path("home", KEPT).read_bytes() == MODEL.read_bytes()
    encrypt(ASTRONAUT, "--faces")
    run("get-model", "--from", hub.url + "/moved", says="already there")
    assert hub.asked == ["/moved", "/model"]

    Path("home", KEPT).write_bytes(MODEL.read_bytes()[:-1])
    encrypt(ASTRONAUT, "--faces", to="again.png", status=1, says="is damaged. `chaoscrypt get-model`")
    run("get-model", "--from", hub.url + "/model")
    assert Path("home", KEPT).read_bytes() == MODEL.read_bytes()


@needs.networks
@needs.runtime
def test_plates_need_two_models(hub):
    encrypt(ASTRONAUT, "--plates", status=1, says="`chaoscrypt get-model objects lettering` downloads them")
    run("get-model", "plates", "--from", hub.url + "/objects", status=2, says="name one model")
    run("get-model", "cars", status=2, says="no model 'cars'")
    run("get-model", "lettering", "--from", hub.url + "/objects", status=1, says="is not the lettering model")
    run("get-model", "people", "--from", hub.url + "/objects", says="COCO")
    encrypt(ASTRONAUT, "--plates", status=1, says="`chaoscrypt get-model lettering` downloads it")
    run("get-model", "lettering", "--from", hub.url + "/lettering", says="Apache")
    assert run("get-model", "plates", "people").said.count("already there") == 2
    encrypt(ASTRONAUT, "--plates", "--people")


@pytest.mark.parametrize(
    "path, cause",
    [("/changed", "SHA-256"), ("/long", "SHA-256"), ("/cut", "cannot be downloaded"), ("/absent", "403")],
)
def test_nothing_else_is_kept(hub, path, cause):
    assert KEPT in run("get-model", "--from", hub.url + path, status=1, says=cause).said
    assert files("home") == []


@needs.model
@pytest.mark.parametrize(
    "variable, below", [("CHAOSCRYPT_MODELS", ""), ("XDG_DATA_HOME", "chaoscrypt/models/")]
)
def test_another_folder(hub, monkeypatch, tmp_path, variable, below):
    monkeypatch.setenv(variable, str(tmp_path / "there"))
    run("get-model", "--from", MODEL.as_uri())
    assert files("there") == [below + MODEL.name]


@needs.model
def test_from_standard_input(hub):
    run("get-model", "--from", "-", input=MODEL.read_bytes()[:-1], status=1, says="standard input: is not")
    assert files("home") == []
    run("get-model", "--from", "-", input=MODEL.read_bytes())
    assert Path("home", KEPT).read_bytes() == MODEL.read_bytes()


def test_the_program_itself_links_none_of_the_heavy_libraries(hub):
    linked = tool("objdump", "-p", PROGRAM).decode()
    assert "libpng" in linked and not any(
        name in linked for name in ("libopencv", "libtesseract", "libcurl", "libonnx")
    )
    alone = shutil.copy(PROGRAM, "alone")
    assert b"Install chaoscrypt again" in tool("sh", "-c", f'! ./{alone} get-model --from "$0" 2>&1', hub.url)
    assert hub.asked == []


def test_nor_does_the_opencv_module():
    library = BUILD / "lib/libopencv_chaoscrypt.so"
    if not library.exists():
        pytest.skip("the build lacks cv::chaoscrypt")
    assert set(re.findall(r"NEEDED +lib(opencv_\w+)", tool("objdump", "-p", library).decode())) <= {
        "opencv_core",
        "opencv_world",
    }

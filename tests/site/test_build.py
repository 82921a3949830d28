"""Building a site. A few bytes stand in for each file of the runtime, and nothing is run."""

import hashlib
import json
import re
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from viz.cli import main
from viz.loading.bundled import BUNDLED, bundled_path
from viz.pages import PAGES
from viz.site import runtime


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def distribution(tmp_path, monkeypatch):
    """A folder in the place of Pyodide's, which a server on loopback also offers for download."""
    folder = tmp_path / "distribution"
    folder.mkdir()
    for name in runtime.HASHES:
        (folder / name).write_text(name)
    hashes = {name: hashlib.sha256(name.encode()).hexdigest() for name in runtime.HASHES}
    lock = {"packages": {"regex": {"sha256": hashes[runtime.REGEX_WHEEL]}}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(runtime, "HASHES", hashes)
        monkeypatch.setattr(runtime, "DISTRIBUTION", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


@pytest.fixture
def site(tmp_path, distribution):
    return tmp_path / "site"


def build(*arguments):
    return main(["site", *map(str, arguments)])


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def data_of(site):
    page = (site / "index.html").read_text("utf-8")
    return json.loads(re.search('type="application/json">(.*?)</script>', page)[1])


def test_a_site_has_its_pages_its_runtime_and_their_licences(site, distribution):
    assert build(site) == 0
    files = files_in(site)
    assert {"index.html", *(f"{page}/index.html" for page in PAGES)} <= files.keys()
    assert [name for name in files if re.search(r"(^|/)[_.]", name)] == []  # GitHub would drop them
    listed = re.findall(r"^\w+\.txt", files["tokentrace/licences/README.txt"].decode(), re.M)
    assert len(listed) == 8
    assert all(b"opyright" in files[f"tokentrace/licences/{name}"] for name in listed)
    with zipfile.ZipFile(site / data_of(site)["runtime"]["code"]["path"]) as code:
        assert {"viz/analysis/tour/lessons.toml", "jinja2/sandbox.py"} <= set(code.namelist())

    shutil.rmtree(distribution)  # what was downloaded is not fetched again
    assert build(site) == 0
    assert files_in(site) == files


def test_a_runtime_that_is_not_the_pinned_one_is_refused(site, distribution, capsys):
    (distribution / "pyodide.asm.wasm").write_text("<html>Please sign in</html>")
    assert build(site) == 2
    assert "pyodide.asm.wasm does not have the hash" in capsys.readouterr().err
    assert build(site, "--pyodide", distribution) == 2
    assert "pyodide.asm.wasm is damaged" in capsys.readouterr().err
    (distribution / "pyodide.asm.wasm").unlink()
    assert build(site) == 2
    assert "(status 404)" in capsys.readouterr().err
    assert not site.exists()


def test_the_picker_lists_what_was_built_in_and_no_secret_is_published(site, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "ENDPOINT", "https://me:secret@mirror.test")
    paths = [tmp_path / folder / "tokenizer.json" for folder in ("old", "new")]
    for path in paths:
        path.parent.mkdir()
        shutil.copy(bundled_path("tiny-bpe"), path)
    assert build(site, *paths) == 0
    data = data_of(site)
    names = [
        entry["name"] for entry in json.loads(data["catalogue"])["fields"]["result"]["entries"]
    ]
    assert names == ["old/tokenizer.json", "new/tokenizer.json", *BUNDLED]
    assert data["firstName"] == names[0]
    assert json.loads(data["contents"])["hub"] == "https://mirror.test"
    assert tmp_path.name not in json.dumps(data)


def test_building_again_removes_and_replaces_only_its_own_files(site, capsys):
    assert build(site, bundled_path("tiny-bpe")) == 0
    theirs = {"CNAME": b"example.test", "tokentrace/tokenizers/notes.txt": b"mine"}
    for name, data in theirs.items():
        (site / name).write_bytes(data)
    assert build(site) == 0
    files = files_in(site)
    assert theirs.items() <= files.items()
    assert sum(name.endswith(".bin") for name in files) == len(BUNDLED)

    (site / "train" / "index.html").write_text("my own page")
    before = files_in(site)
    assert build(site, "tiny-bpe") == 2
    assert "index.html has been edited" in capsys.readouterr().err
    assert files_in(site) == before

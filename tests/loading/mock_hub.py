"""A small Hugging Face Hub on loopback, which records what it is asked."""

import hashlib
import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from huggingface_hub import constants, hf_api

TOKEN = "hf_of_the_host"
COMMIT = "c0ffee" * 6 + "0123"


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos = {}  # by id, the bytes of each file
        self.gated, self.private = set(), set()  # these open only to TOKEN
        self.commit = COMMIT
        self.announced_size = None  # in place of the true one
        self.sent_instead = {}  # by a file's name, other bytes than were announced
        self.status = None  # for every answer
        self.silent = ()  # methods that get no answer
        self.branches = {"main"}
        self.download_status = None  # for the files' content only
        self.cut_after = None  # bytes, in each answer with a file's content
        self.stall_after = None
        self.seconds_per_kilobyte = 0
        self.honours_range = True
        self.bytes_sent = 0  # of files
        self.requests = []  # method, path and authorization
        self.closing = threading.Event()

    def downloads(self):
        paths = [path for method, path, _ in self.requests if method == "GET"]
        return sorted(path.rpartition("/")[2] for path in paths if "/resolve/" in path)

    def go_offline(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that hangs up on an oversized file is no error."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, authorization = self.server, self.headers.get("Authorization")
        hub.requests.append((self.command, self.path, authorization))
        if self.command in hub.silent:
            return hub.closing.wait()
        if hub.status:
            return self.answer(hub.status)
        path = self.path.partition("?")[0]
        owner, name, *rest = path.removeprefix("/api/models").strip("/").split("/")
        repo, trusted = f"{owner}/{name}", authorization == f"Bearer {TOKEN}"
        if repo not in hub.repos or (repo in hub.private and not trusted):
            return self.answer(401, code="RepoNotFound")
        if rest and unquote(rest[1]) not in (*hub.branches, hub.commit):
            return self.answer(404, code="RevisionNotFound")
        if path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in hub.repos[repo]]
            return self.answer(200, json.dumps({"id": repo, "siblings": siblings}).encode())
        if repo in hub.gated and not trusted:
            return self.answer(401, code="GatedRepo")
        data = hub.repos[repo].get(unquote("/".join(rest[2:])))
        if data is None:
            return self.answer(404, code="EntryNotFound")
        return self.download(data) if self.command == "GET" else self.answer(200, data)

    do_HEAD = do_GET

    def download(self, data):
        hub = self.server
        if hub.download_status:
            return self.answer(hub.download_status)
        data = hub.sent_instead.get(self.path.rpartition("/")[2], data)
        wanted = hub.honours_range and re.match(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
        if wanted:
            data = data[int(wanted[1]) : int(wanted[2]) + 1]
        self.send_head(206 if wanted else 200, data)
        data = data[: hub.cut_after or hub.stall_after]
        step = 1_000 if hub.seconds_per_kilobyte else 2**16
        for start in range(0, len(data), step):
            hub.bytes_sent += len(chunk := data[start : start + step])
            self.wfile.write(chunk)
            time.sleep(hub.seconds_per_kilobyte)
        return hub.stall_after and hub.closing.wait()

    def answer(self, status, data=b"", code=None):
        self.send_head(status, data, code)
        if self.command == "GET":
            self.wfile.write(data)

    def send_head(self, status, data, code=None):
        announced = self.server.announced_size if self.command == "HEAD" else None
        self.send_response(status)
        self.send_header("Content-Length", announced or len(data))
        self.send_header("ETag", hashlib.sha1(data).hexdigest())
        self.send_header("X-Repo-Commit", self.server.commit)
        if code:
            self.send_header("X-Error-Code", code)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_hub():
    hub = MockHub()
    threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield hub
    finally:
        hub.go_offline()


@pytest.fixture(name="hub")
def hub_fixture(tmp_path, monkeypatch):
    """Points huggingface_hub at a mock Hub and an empty cache, with the host logged in."""
    with running_hub() as hub:
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(hf_api.api, "endpoint", hub.url)
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        for variable in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
            monkeypatch.delenv(variable, raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub

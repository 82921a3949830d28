"""Visitors without a browser. Each asks the server as `web/shell/server.js` does."""

import gzip
import hashlib
import json
import time
from http.client import HTTPConnection
from uuid import uuid4

import psutil

from benchmarks.texts import prose

GPT2 = "openai-community/gpt2"
KEYS_PER_SECOND = 5
HEADERS = {"Content-Type": "application/x-tokentrace", "Accept-Encoding": "gzip"}


class Refused(Exception):
    """The server said why it would not do it."""


class Visitor:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        self.name = uuid4().hex
        self.files: dict[str, bytes] = {}
        self.own: dict[str, object] = {}
        self.parts: dict[str, list] = {}  # of the last view, each with its stamp
        self.sent: list[str] = []  # the key of each file that went to the server
        self.downloads: list[int] = []  # the size of each on the wire

    def keep(self, data: bytes) -> str:
        key = hashlib.sha1(data).hexdigest()
        self.files[key] = data
        return key

    def add(self, name: str, data: bytes) -> str:
        """Keep a tokenizer.json as the visitor's own, and return what an option calls it."""
        files = [{"name": f"{name}.json", "key": self.keep(data)}]
        self.own[f"own:{name}"] = {"name": name, "files": files, "assume": {}}
        return f"own:{name}"

    def _post(self, request: dict, keys: list[str]) -> dict:
        files = [[key, len(self.files[key])] for key in keys]
        self.sent += keys
        line = json.dumps(request | {"files": files}).encode() + b"\n"
        body = b"".join([line, *map(self.files.get, keys)])
        try:
            self.connection.request("POST", "/_tt/ask", body, HEADERS)
            response = self.connection.getresponse()
        except ConnectionError:  # the server closes an idle connection
            self.connection.close()
            self.connection.request("POST", "/_tt/ask", body, HEADERS)
            response = self.connection.getresponse()
        data = response.read()
        if response.getheader("X-File-Name"):
            self.downloads.append(len(data))
            return {"fields": {}, "parts": {}}
        return json.loads(gzip.decompress(data) if response.getheader("Content-Encoding") else data)

    def ask(
        self, page: str, action: str | None = None, arguments=None, **state: str | list[str]
    ) -> None:
        """Returns once there is nothing more to wait for."""
        request = {
            "page": page,
            "action": action,
            "arguments": {name: [value] for name, value in (arguments or {}).items()},
            "state": {k: v if isinstance(v, list) else [v] for k, v in state.items()},
            "own": self.own,
            "visitor": self.name,
            "waiter": self.name,
        }
        keys: list[str] = []
        while True:
            held = {part[0]: part for part in self.parts.values() if part[0]}
            answer = self._post(request | {"held": list(held)}, keys)
            fields, parts = answer["fields"], answer["parts"]
            self.parts = {name: held.get(part[0], part) for name, part in parts.items()}
            keys = fields.get("need", [])
            if fields.get("problems") and not fields.get("wait"):
                raise Refused(fields["problems"][0]["message"])
            assert not self.parts.get("view.error", [0, None])[1], self.parts["view.error"]
            if not keys and not fields.get("wait"):
                return


class Typist(Visitor):
    """Its text is a window of 200 characters that each key moves on by one."""

    def __init__(self, port: int, number: int = 0) -> None:
        super().__init__(port)
        self.source = prose()[number * 1_000 :]
        self.text = ""
        self.press(0)

    def press(self, key: int) -> None:
        self.text = self.source[key : key + 200]
        self.ask("explore", tokenizer=GPT2, text=self.text)

    def type(self, began: float, goes_on) -> list[float]:
        """Each key's wait, while `goes_on(keys)`. A request carries every key pressed so far."""
        waits: list[float] = []
        while goes_on(shown := len(waits)):
            time.sleep(max(began + shown / KEYS_PER_SECOND - time.monotonic(), 0))
            last = max(int((time.monotonic() - began) * KEYS_PER_SECOND), shown)
            self.press(last + 1)
            elapsed = time.monotonic() - began
            waits += [elapsed - key / KEYS_PER_SECOND for key in range(shown, last + 1)]
        return waits


def megabytes(pid: int) -> list[float]:
    """The resident memory of a server, then of each of its workers."""
    server = psutil.Process(pid)
    return [each.memory_info().rss / 1e6 for each in (server, *server.children(recursive=True))]

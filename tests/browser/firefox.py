"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import json
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.serving import free_port, listening

PATIENCE_SECONDS = 60


@contextmanager
def running_firefox(program, profile, preferences):
    """Yields its one tab. It looks up no names, so it reaches only this machine."""
    preferences = {"network.dns.disabled": True} | preferences
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    port = free_port()
    command = [program, "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", str(port)]
    with (
        listening(command, port, env={"HOME": str(profile)}),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket,
    ):
        yield Tab(socket)


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.errors = []  # of the page's scripts
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._top()["context"]

    def _send(self, method, **params):
        sent = next(self._ids)
        self._socket.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != sent:
            if reply.get("params", {}).get("type") == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _top(self):
        return self._send("browsingContext.getTree")["contexts"][0]

    def go(self, url):
        self._context = self._top()["context"]
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._context, wait="complete")

    def enter_frame(self):
        self._context = self._top()["children"][0]["context"]

    def evaluate(self, expression):
        target = {"context": self._context}
        found = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert found["type"] == "success", found
        return found["result"]

    def wait_for(self, expression):
        """The expression's result, once that is true or is an element."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := self.evaluate(f"({expression}) || false"))["value"]:
            assert time.monotonic() < deadline, self.evaluate("document.body.innerText")["value"]
            time.sleep(0.05)
        return found

    def click(self, selector, text=""):
        found = self.wait_for(
            f"[...document.querySelectorAll({json.dumps(selector)})].find("
            f"each => each.checkVisibility() && each.textContent.includes({json.dumps(text)}))"
        )
        origin = {"type": "element", "element": {"sharedId": found["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform(
            "pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press]
        )

    def type(self, text):
        kinds = ("keyDown", "keyUp")
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in kinds])

    def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        self._send("input.performActions", context=self._context, actions=sources)

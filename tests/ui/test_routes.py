"""The real server, asked as a browser asks it."""

import json
import re
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.serving import free_port, listening, serving
from viz.framework.request import MAX_REQUEST_BYTES
from viz.render.assets import imports_of, modules, version, web_file

OURS = {"Content-Type": "application/x-tokentrace"}


@pytest.fixture(scope="module")
def url():
    with serving() as address:
        yield address


def send(url, path, body=None, headers=OURS):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def line(**fields):
    return json.dumps({"page": "explore", "visitor": "v", "waiter": "w"} | fields) + "\n"


def answer(url, path="/_tt/ask", **fields):
    while True:
        status, text = send(url, path, line(**fields))
        assert status == 200
        if not (found := json.loads(text))["fields"]["wait"]:
            return found


def test_a_part_that_the_browser_holds_is_not_sent_again(url):
    first = answer(url, state={"text": ["a"]})["parts"]
    held = [part[0] for part in first.values() if part[0]]
    again = answer(url, state={"text": ["a"]}, held=held)["parts"]
    assert held
    assert again == {name: part[:1] if part[0] else part for name, part in first.items()}


def test_half_a_surrogate_pair_is_replaced(url):
    assert ["text", "a\ufffd"] in answer(url, state={"text": ["a\ud83d"]})["fields"]["link"]


@pytest.mark.parametrize(
    "body",
    ["", "{", "[]\n", "[" * 9999 + "\n", line(page="framework"), line(action="__class__"),
     line(state={"text": [1]}), line(files=[["key", 5]]), line(own={"a": {}})],
    ids=range(9),
)  # fmt: skip
def test_a_malformed_request_is_refused(url, body):
    assert send(url, "/_tt/ask", body)[0] == 400


def test_a_request_past_the_limit_or_from_a_form_is_refused(url):
    huge = OURS | {"Content-Length": str(MAX_REQUEST_BYTES + 1)}
    assert send(url, "/_tt/ask", "", huge)[0] == 413
    assert send(url, "/_tt/ask", line(), {"Content-Type": "text/plain"})[0] == 415


@pytest.mark.parametrize("header", [{"Host": "class.example"}, {"X-Forwarded-For": "192.0.2.1"}])
def test_a_private_server_answers_only_its_own_user(url, header):
    status, text = send(url, "/_tt/ask", line(), OURS | header)
    assert (status, "--public" in text) == (403, True)


def test_streamlit_run_is_public_and_keeps_a_base_path():
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"]
    with listening([*command, "--server.baseUrlPath=course"], port):
        visitor = OURS | {"Host": "class.example"}
        assert send(f"http://127.0.0.1:{port}", "/course/_tt/ask", line(), visitor)[0] == 200


def test_modules_are_served_as_they_are_and_nothing_else_is(url):
    assert send(url, f"/_tt/web/{version()}/lib/dom.js") == (200, web_file("lib/dom.js"))
    assert send(url, f"/_tt/web/{version()}/../assets.py")[0] in (400, 404)
    assert send(url, f"/_tt/web/{version()}/embed/page.html")[0] == 404


def test_every_import_is_one_that_an_offline_page_can_follow():
    for module in modules():
        paths = re.findall(r'\bfrom "(\.[^"]+)";', web_file(module))
        followed = [name.rpartition("/")[2] for name in imports_of(module)]
        assert {path.rpartition("/")[2] for path in paths} <= set(followed), module

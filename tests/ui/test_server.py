import errno
import socket
import subprocess
import sys
import time
import tomllib
from unittest.mock import MagicMock
from urllib.request import urlopen

import pytest

from tests.serving import ROOT, free_port, listening
from viz.cli import main
from viz.core.errors import TokenizerError
from viz.render import assets
from viz.ui import address, routes, server
from viz.ui.settings import HIDDEN, SETTINGS


def flattened(table, prefix=""):
    for key, value in table.items():
        yield from (
            flattened(value, f"{prefix}{key}.")
            if isinstance(value, dict)
            else [(prefix + key, value)]
        )


def test_both_ways_to_start_have_the_same_settings():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert dict(flattened(config)) == SETTINGS


def test_with_no_port_given_a_busy_one_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        monkeypatch.setattr(server, "DEFAULT_PORT", busy)
        host, port = server.claim("localhost", None)
    assert host == "127.0.0.1"
    assert port > busy


def test_the_command_opens_the_browser_on_loopback(tmp_path):
    opened, port = tmp_path / "opened", free_port()
    (tmp_path / "browser.py").write_text(
        f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"
    )
    environment = {"BROWSER": f"{sys.executable} {tmp_path / 'browser.py'} %s"}
    with listening([sys.executable, "-m", "viz", "--port", str(port)], port, env=environment):
        for _ in range(600):
            if opened.exists() and opened.read_text():
                break
            time.sleep(0.1)
    assert opened.read_text() == f"http://127.0.0.1:{port}"


@pytest.mark.parametrize(
    ("host", "public", "private"),
    [("127.0.0.1", False, True), ("127.0.0.1", True, False), ("0.0.0.0", False, False)],
)
def test_only_the_command_on_loopback_is_private(monkeypatch, host, public, private):
    monkeypatch.setattr(server, "claim", lambda host, port: (host, 8501))  # nothing listens
    for name in ("serving", "st"):
        monkeypatch.setattr(server, name, MagicMock())
    assert main(["--no-browser", "--host", host, *["--public"] * public]) == 0
    assert server.serving.call_args.args[0].shared.private == private
    config = server.st.App().run.call_args.kwargs["config"]
    assert config.get("server.allowedHosts") == (["localhost", host] if private else None)


@pytest.mark.parametrize(("setting", "private"), [("", False), ("1", True)])
def test_streamlit_run_is_private_only_when_told(monkeypatch, setting, private):
    monkeypatch.setenv("TOKENTRACE_PRIVATE", setting)
    monkeypatch.setattr(routes, "Host", MagicMock())
    routes.serving()
    assert routes.Host.call_args.args[0].private == private


@pytest.mark.parametrize(
    ("host", "said"),
    [("::1", "http://[::1]:8600/a."), (None, "http://localhost:8600/a, and at this machine's")],
)
def test_the_server_says_where_it_is(monkeypatch, capsys, host, said):
    options = {"server.address": host, "server.port": 8600, "server.baseUrlPath": "a"}
    monkeypatch.setattr(address.st, "get_option", options.get)
    address.announce()
    assert said in capsys.readouterr().out


def test_a_reserved_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    reserved = free_port()

    class Reserving(socket.socket):
        def bind(self, address):
            if address[1] == reserved:
                raise OSError(errno.EACCES, "Permission denied")
            super().bind(address)

    monkeypatch.setattr(server, "DEFAULT_PORT", reserved)
    monkeypatch.setattr(socket, "socket", Reserving)
    assert server.claim("127.0.0.1", None)[1] > reserved
    with pytest.raises(TokenizerError, match="Permission denied"):
        server.claim("127.0.0.1", reserved)


def test_the_address_is_the_first_thing_that_the_command_prints(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "viz", "--no-browser", f"--port={port}"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **output) as process:
        try:
            lines = []
            for line in process.stdout:
                lines.append(line)
                if "tokentrace" in line:
                    break
        finally:
            process.kill()
    assert lines == [f"tokentrace is at http://127.0.0.1:{port}. Ctrl+C stops it.\n"]


def test_a_response_is_sent_without_waiting_for_an_acknowledgement():
    port = free_port()
    script = f"""
import socket
from starlette.responses import PlainTextResponse
from viz.cli import main
from viz.ui import routes

accepted, accept = [], socket.socket.accept

def remember(listener):
    accepted.append(accept(listener))
    return accepted[-1]

async def tell(request):
    connection, _ = accepted[-1]
    no_delay = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    return PlainTextResponse(str(bool(no_delay)))

socket.socket.accept, routes.static_file = remember, tell
main(["--no-browser", "--port", "{port}"])
"""
    url = f"http://127.0.0.1:{port}/_tt/web/any/file"
    with listening([sys.executable, "-c", script], port):
        urlopen(url).close()  # the port opens before the app has started
        with urlopen(url) as response:
            assert response.read() == b"True"


def test_it_starts_on_a_streamlit_that_lacks_the_hidden_settings():
    port = free_port()
    script = f"""
from streamlit import config
from viz.cli import main
real = config.get_option
for key in {HIDDEN}:
    del config._config_options_template[key]
config.get_config_options(force_reparse=True)
config.get_option = lambda key: False if key in {HIDDEN} else real(key)  # for its own reads
main(["--no-browser", "--port", "{port}"])
"""
    with listening([sys.executable, "-c", script], port) as process:
        assert process.poll() is None


def test_an_edit_to_the_browser_code_shows_on_reload(monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "_WEB", tmp_path)
    monkeypatch.setattr(assets, "_last_edits", {tmp_path: 0})
    seen = []
    try:
        for name in ("a.js", "b.js"):
            (tmp_path / name).write_text(name)
            assets.forget_if_edited()
            seen.append((assets.version(), assets.modules()))
    finally:
        assets._WEB = ROOT / "viz" / "web"
        assets.forget_if_edited()
    assert seen[0][0] != seen[1][0]
    assert seen[1][1] == ["a.js", "b.js"]

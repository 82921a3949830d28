import socket
import sys
import time
import tomllib
from unittest.mock import MagicMock

import pytest

from tests.serving import ROOT, free_port, listening
from viz.ui import address, routes, server
from viz.ui.settings import SETTINGS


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
        host, port = server._claim("localhost", None)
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
    monkeypatch.setattr(server, "_claim", lambda host, port: (host, port))  # nothing listens
    for name in ("Host", "serving", "st"):
        monkeypatch.setattr(server, name, MagicMock())
    server.serve([], host, 8501, open_browser=False, public=public)
    server.Host.assert_called_once_with([], private)
    config = server.st.App().run.call_args.kwargs["config"]
    assert config.get("server.allowedHosts") == (["localhost", host] if private else None)


@pytest.mark.parametrize(("setting", "private"), [("", False), ("1", True)])
def test_streamlit_run_is_private_only_when_told(monkeypatch, setting, private):
    monkeypatch.setenv("TOKENTRACE_PRIVATE", setting)
    monkeypatch.setattr(routes, "Host", MagicMock())
    routes.serving()
    routes.Host.assert_called_once_with(private=private)


@pytest.mark.parametrize(
    ("host", "said"),
    [("::1", "http://[::1]:8600/a."), (None, "http://localhost:8600/a, and at this machine's")],
)
def test_the_server_says_where_it_is(monkeypatch, capsys, host, said):
    options = {"server.address": host, "server.port": 8600, "server.baseUrlPath": "a"}
    monkeypatch.setattr(address.st, "get_option", options.get)
    address.announce()
    assert said in capsys.readouterr().out

"""Starts the app from the command line."""

import errno
import ipaddress
import os
import socket
import threading
import time
import webbrowser

import streamlit as st
from streamlit.errors import StreamlitAPIException

from viz.core.errors import TokenizerError
from viz.framework.host import Host
from viz.ui.address import local_url
from viz.ui.app import main
from viz.ui.routes import serving
from viz.ui.settings import HIDDEN, SETTINGS

DEFAULT_PORT = 8501
_PORTS_TO_TRY = 50


def claim(host: str, wanted: int | None) -> tuple[str, int]:
    """The address that `host` means, and the wanted port or else the first free one."""
    for port in [wanted] if wanted else range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY):
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            # Bound but never listening, so that nothing waiting for the app takes this for it.
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
                probe.bind((host, port))
                return probe.getsockname()[0], port
        except OSError as error:
            is_reserved = error.errno == errno.EACCES and not wanted  # Windows keeps some ports
            if error.errno != errno.EADDRINUSE and not is_reserved:
                raise TokenizerError(
                    f"cannot listen on {host}, port {port}: {error.strerror}"
                ) from None
    raise TokenizerError(f"port {wanted or DEFAULT_PORT} is in use; choose another with --port")


def _open_when_ready(host: str, port: int) -> None:
    reachable = "localhost" if ipaddress.ip_address(host).is_unspecified else host
    while True:
        try:
            socket.create_connection((reachable, port)).close()
            break
        except OSError:
            time.sleep(0.05)
    webbrowser.open(local_url(host, port))


def serve(host: Host, address: str, port: int, open_browser: bool) -> None:
    """Run until interrupted."""
    app = st.App(main, **serving(host))
    config: dict[str, object] = {**SETTINGS, "server.address": address, "server.port": port}
    if host.shared.private:
        config["server.allowedHosts"] = ["localhost", address]
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(address, port), daemon=True).start()
    try:
        app.run(config=config)
    except StreamlitAPIException:
        # Streamlit refuses to start on a setting that it does not know. Asking it beforehand
        # would load its defaults, and it would then warn that they changed and need a restart.
        app.run(config={key: value for key, value in config.items() if key not in HIDDEN})

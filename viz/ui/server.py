"""Starts the app from the command line."""

import errno
import ipaddress
import os
import socket
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from viz.core.errors import TokenizerError
from viz.ui import shelf
from viz.ui.app import main
from viz.ui.settings import SETTINGS

DEFAULT_PORT = 8501
_PORTS_TO_TRY = 50


def _claim(host: str, wanted: int | None) -> tuple[str, int]:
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
            if error.errno != errno.EADDRINUSE:
                raise TokenizerError(
                    f"cannot listen on {host}, port {port}: {error.strerror}"
                ) from None
    raise TokenizerError(f"port {wanted or DEFAULT_PORT} is in use; choose another with --port")


def _open_when_ready(host: str, port: int) -> None:
    while True:
        try:
            socket.create_connection((host, port)).close()
            break
        except OSError:
            time.sleep(0.05)
    webbrowser.open(f"http://{f'[{host}]' if ':' in host else host}:{port}")


def serve(files: Sequence[Path], host: str, port: int | None, open_browser: bool) -> None:
    """Run until interrupted."""
    host, port = _claim(host, port)
    address = ipaddress.ip_address(host)
    shelf.configure(files, public=not address.is_loopback)
    if open_browser:
        reachable = "localhost" if address.is_unspecified else host
        threading.Thread(target=_open_when_ready, args=(reachable, port), daemon=True).start()
    st.App(main).run(config=SETTINGS | {"server.address": host, "server.port": port})

"""Where the running server can be reached."""

import streamlit as st

_EVERY_ADDRESS = (None, "", "0.0.0.0", "::")


def local_url(host: str | None, port: int) -> str:
    name = "localhost" if host in _EVERY_ADDRESS else str(host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def announce() -> None:
    """Streamlit's own welcome is off, because it asks another host for this machine's address."""
    host, port = st.get_option("server.address"), st.get_option("server.port")
    url = f"{local_url(host, port)}/{st.get_option('server.baseUrlPath')}".rstrip("/")
    others = ", and at this machine's other addresses" if host in _EVERY_ADDRESS else ""
    print(f"tokentrace is at {url}{others}. Ctrl+C stops it.", flush=True)

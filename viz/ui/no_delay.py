"""Switches off Nagle's algorithm on the server's socket.

A response is written in two parts, its headers and then its body. With that algorithm on, the
system holds the body back until the browser acknowledges the headers, and the browser's system
waits 40 ms before it does. A first visit fetches about a hundred files, and would wait for each.
"""

import gc
import socket

_INTERNET = (socket.AF_INET, socket.AF_INET6)


def send_without_delay(port: int) -> None:
    """Streamlit opens the socket and has no way to reach it, so it is looked for among all objects.

    Each later connection takes the setting from the socket that accepts it.
    """
    sockets = [each for each in gc.get_objects() if type(each) is socket.socket]
    for each in sockets:
        is_tcp = each.type == socket.SOCK_STREAM and each.family in _INTERNET
        if is_tcp and each.fileno() >= 0 and each.getsockname()[1] == port:
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

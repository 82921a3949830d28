"""A network link on loopback, which counts its bytes and can be slow."""

import queue
import socket
import threading
import time
from contextlib import suppress


class Link:
    """Passes connections on to `port`. `delay` is for one way, in seconds."""

    def __init__(self, port: int, bits_per_second: float = float("inf"), delay: float = 0) -> None:
        self._target, self._rate, self._delay = port, bits_per_second, delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._free_at = {"up": 0.0, "down": 0.0}
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.carried = 0

    def __enter__(self) -> "Link":
        _start(self._accept)
        return self

    def __exit__(self, *_) -> None:
        self._listener.close()

    def _accept(self) -> None:
        while True:
            near, _ = self._listener.accept()
            far = socket.create_connection(("127.0.0.1", self._target))
            for way, source, sink in (("up", near, far), ("down", far, near)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                packets: queue.SimpleQueue = queue.SimpleQueue()
                _start(self._take, way, source, packets)
                _start(self._deliver, packets, sink)

    def _take(self, way: str, source: socket.socket, packets: queue.SimpleQueue) -> None:
        data = b"start"
        while data:
            data = source.recv(2**14)
            self.carried += len(data)
            start = max(self._free_at[way], time.monotonic())
            self._free_at[way] = start + 8 * len(data) / self._rate
            packets.put((self._free_at[way] + self._delay, data))

    def _deliver(self, packets: queue.SimpleQueue, sink: socket.socket) -> None:
        while True:
            due, data = packets.get()
            time.sleep(max(due - time.monotonic(), 0))
            if not data:
                return sink.shutdown(socket.SHUT_WR)
            sink.sendall(data)


def _start(function, *arguments) -> None:
    def run() -> None:
        with suppress(OSError):  # the other end has closed
            function(*arguments)

    threading.Thread(target=run, daemon=True).start()

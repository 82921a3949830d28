"""A class typing at once. Each visitor speaks Streamlit's protocol as `bridge.js` would."""

import asyncio
import json
import sys
import time
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from tokenizers import Tokenizer
from websockets.asyncio.client import connect

from benchmarks.report import Row, percentile
from benchmarks.texts import prose
from tests.hub import hub_file
from tests.serving import free_port, listening

GPT2 = "openai-community/gpt2"
VISITORS = 30
KEYS_PER_SECOND = 5
SECONDS = 60
LENGTH = 200
KEYS = KEYS_PER_SECOND * SECONDS


class Visitor:
    """Its text is a window of 200 characters that each key moves on by one."""

    def __init__(self, socket, number: int) -> None:
        self.socket = socket
        self.source = prose()[number * 1_000 :]
        self.delay = number / VISITORS / KEYS_PER_SECOND
        self.latencies: list[float] = []

    def text(self, key: int) -> str:
        return self.source[key : key + LENGTH]

    async def rerun(self, request=None) -> None:
        message = BackMsg()
        message.rerun_script.query_string = urlencode({"tokenizer": GPT2})
        if request:
            message.rerun_script.fragment_id = self.fragment
            message.rerun_script.page_script_hash = self.page
            state = message.rerun_script.widget_states.widgets.add(id=self.component)
            state.json_value = json.dumps({"request": request})
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv())
            if reply.HasField("navigation"):
                self.page = reply.navigation.page_script_hash
            component = reply.delta.new_element.bidi_component
            if component.bytes and reply.delta.fragment_id:
                self.component, self.fragment = component.id, reply.delta.fragment_id
                self.answer = component.bytes
                return

    async def type(self, began: float) -> None:
        """One request is in flight at a time, and it carries every key pressed so far."""
        began += self.delay
        while (shown := len(self.latencies)) < KEYS:
            await asyncio.sleep(began + shown / KEYS_PER_SECOND - time.monotonic())
            last = min(max(int((time.monotonic() - began) * KEYS_PER_SECOND), shown), KEYS - 1)
            await self.rerun({"id": last, "fields": {"text": self.text(last)}})
            assert self.answer.endswith(b'"answered":%d}' % last)
            elapsed = time.monotonic() - began
            self.latencies += [elapsed - key / KEYS_PER_SECOND for key in range(shown, last + 1)]


async def hold_class(port: int, server: psutil.Process):
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    visitors = []
    for number in range(VISITORS):
        socket = await connect(address, subprotocols=["streamlit"], max_size=None, proxy=None)
        visitors.append(Visitor(socket, number))
        await visitors[-1].rerun()
    megabytes = []

    async def watch_memory() -> None:
        for _ in range(SECONDS):
            await asyncio.sleep(1)
            megabytes.append(server.memory_info().rss / 1e6)

    began = time.monotonic()
    await asyncio.gather(watch_memory(), *(visitor.type(began) for visitor in visitors))
    for visitor in visitors:
        await visitor.socket.close()
    return visitors, megabytes


def measure():
    reference = Tokenizer.from_file(hub_file(GPT2))
    port = free_port()
    with listening([sys.executable, "-m", "viz", "--no-browser", f"--port={port}"], port) as server:
        visitors, megabytes = asyncio.run(hold_class(port, psutil.Process(server.pid)))
    right = sum(
        json.loads(visitor.answer)["view"]["summary"]["ids"]
        == reference.encode(visitor.text(KEYS - 1)).ids
        for visitor in visitors
    )
    p95 = percentile([each for visitor in visitors for each in visitor.latencies], 95)
    warm, end = megabytes[19], megabytes[-1]
    name = f"{VISITORS} visitors typing"
    return [
        Row(f"{name}: key to result, p95", f"{p95:.2f} s", target="under 1 s"),
        Row(f"{name}: final results right", f"{right} of {VISITORS}", target="all"),
        Row(
            f"{name}: memory after a minute",
            f"{end:.0f} MB (peak {max(megabytes):.0f})",
            f"{warm:.0f} MB (after 20 s)",
            end / warm,
            "level, under 600 MB",
        ),
    ]

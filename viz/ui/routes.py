"""The routes beside Streamlit's own: one that answers requests, and one for the browser code."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import IO, TypedDict
from urllib.parse import quote

import streamlit as st
from anyio import CapacityLimiter, to_thread
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from viz.framework.host import Host
from viz.framework.memory import collect_seldom
from viz.framework.request import MAX_REQUEST_BYTES, BadRequest, Request
from viz.framework.shared import SharedTokenizers
from viz.pages.answers import Answer, answer, receive
from viz.ui.address import announce
from viz.ui.guards import guards
from viz.ui.no_delay import send_without_delay
from viz.ui.static import static_file

_HOLD_SECONDS = 0.35  # a request waits this long for a job, so that a quick one shows no progress
_TIDY_SECONDS = 5.0
_THREADS = 4  # they share one interpreter, so more would only take turns
_LARGE_BODY = 2**21
_CONTENT_TYPE = "application/x-tokentrace"


class Serving(TypedDict):
    routes: list[Route]
    middleware: list[Middleware]
    lifespan: Callable[[object], AbstractAsyncContextManager[None]]


def serving(host: Host | None = None) -> Serving:
    """The arguments for `st.App`. The default host is public, unless TOKENTRACE_PRIVATE is 1."""
    host = host or Host(SharedTokenizers(private=os.environ.get("TOKENTRACE_PRIVATE") == "1"))
    threads, one_upload = CapacityLimiter(_THREADS), CapacityLimiter(1)

    async def ask(http: HttpRequest) -> Response:
        # Another site's page cannot send this type without a permission that is never given.
        if http.headers.get("content-type") != _CONTENT_TYPE:
            return PlainTextResponse("Not a request from a tokentrace page", 415)
        if int(http.headers.get("content-length", MAX_REQUEST_BYTES + 1)) > MAX_REQUEST_BYTES:
            return PlainTextResponse("The request is too large", 413)
        try:
            # A large body waits on disk for its turn, so that many at once cannot fill the memory.
            with SpooledTemporaryFile(_LARGE_BODY) as body:
                async for chunk in http.stream():
                    body.write(chunk)
                first_turn = one_upload if body.tell() > _LARGE_BODY else threads
                return await _respond(host, body, first_turn, threads)
        except (BadRequest, ClientDisconnect):
            return PlainTextResponse("Not a request from a tokentrace page", 400)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        send_without_delay(st.get_option("server.port"))
        collect_seldom()
        sys.setswitchinterval(0.001)  # a key should not wait for long behind another thread
        tidying = asyncio.create_task(_keep_tidy(host))
        announce()
        yield
        tidying.cancel()
        host.close()

    # `base` is Streamlit's `server.baseUrlPath`, if it has one.
    routes = [
        Route("/{base:path}_tt/ask", ask, methods=["POST"]),
        Route("/{base:path}_tt/web/{version}/{name:path}", static_file),
    ]
    return Serving(routes=routes, middleware=guards(host.shared.private), lifespan=lifespan)


async def _keep_tidy(host: Host) -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        await to_thread.run_sync(host.tidy)


async def _respond(
    host: Host, body: IO[bytes], first_turn: CapacityLimiter, threads: CapacityLimiter
) -> Response:
    def first() -> tuple[Request, Answer, Response]:
        body.seek(0)
        request, result = receive(host, body.read())
        return request, result, _response(request, result)

    def again(request: Request) -> tuple[Request, Answer, Response]:
        result = answer(host, request)
        return request, result, _response(request, result)

    request, result, response = await to_thread.run_sync(first, limiter=first_turn)
    deadline = time.monotonic() + _HOLD_SECONDS
    while result.waiting and (left := deadline - time.monotonic()) > 0:
        jobs = [asyncio.wrap_future(job.finished) for job in result.waiting]
        done, _ = await asyncio.wait(jobs, timeout=left, return_when=asyncio.FIRST_COMPLETED)
        if not done:
            break
        later = replace(request, retry=False)  # or a job that has just failed would start again
        _, result, response = await to_thread.run_sync(again, later, limiter=threads)
    return response


def _response(request: Request, result: Answer) -> Response:
    if file := result.download:
        headers = {"Content-Encoding": "gzip", "X-File-Name": quote(file.name)}
        return Response(file.gzipped, headers=headers, media_type=file.type)
    return Response(result.to_json(request), media_type="application/json")

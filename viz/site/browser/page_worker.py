"""The worker that answers the page's requests, as `ui/routes.py` does on a server."""

import asyncio
import json
import time
from dataclasses import replace

from viz.analysis.tour import parse_lessons
from viz.framework.host import Host
from viz.framework.memory import plan_memory
from viz.pages.answers import answer, receive
from viz.site.browser import bridge
from viz.site.browser.runner import BrowserRunner
from viz.site.browser.tokenizers import SiteTokenizers
from viz.site.contents import Contents

_HOLD_SECONDS = 0.35  # a request waits this long for a job, so that a quick one shows no progress
_MEGABYTES = 1_600  # for both workers' tokenizers and results
_UPLOAD_BYTES = 2**29  # a browser's "disk" is memory too


def _make_host(contents: Contents) -> Host:
    host = Host(
        SiteTokenizers(contents),
        lessons=parse_lessons(contents.lessons) if contents.lessons else (),
        memory=plan_memory(_MEGABYTES),
        runner=BrowserRunner,
    )
    host.disk.budget = _UPLOAD_BYTES
    return host


bridge.set_up()
_host = _make_host(Contents(**json.loads(bridge.CONTENTS)))


async def respond(body: bridge.Buffer) -> object:
    """`[json]`, or for a file `[name, type, gzipped bytes]`."""
    request, result = receive(_host, body.to_bytes())
    deadline = time.monotonic() + _HOLD_SECONDS
    while result.waiting and (left := deadline - time.monotonic()) > 0:
        jobs = [asyncio.wrap_future(job.finished) for job in result.waiting]
        await asyncio.wait(jobs, timeout=left, return_when=asyncio.FIRST_COMPLETED)
        # Without `retry`, or a job that has just failed would start again.
        result = answer(_host, replace(request, retry=False))
    _host.tidy()  # only now, so that a pause does not cost the visitor the tokenizer in use
    if file := result.download:
        return bridge.for_js(file.name, file.type, file.gzipped)
    return bridge.for_js(result.to_json(request))

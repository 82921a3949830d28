"""Serves the browser code. Its address holds its version, so a browser fetches each file once."""

import gzip
from functools import cache

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from viz.render.assets import served_file, served_names, version


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(served_file(name).encode(), compresslevel=5)


async def static_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in served_names():
        return PlainTextResponse("Not found", 404)
    # A page that was opened before an upgrade asks by the old version, and must not keep these.
    is_current = request.path_params["version"] == version()
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if is_current else "no-store"}
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    if name == "plotly.js":  # megabytes, which the middleware would compress for each visitor
        data = await to_thread.run_sync(_gzipped, name)
        return Response(data, headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
    return Response(served_file(name), headers=headers, media_type=kind)

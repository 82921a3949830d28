"""Serves the browser code. Its address holds its version, so a browser fetches each file once."""

import gzip
from functools import cache
from importlib.resources import files

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from viz.render.assets import modules, stylesheet, version, web_file


@cache
def _content(name: str) -> str:
    if name == "plotly.js":
        return (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    if name == "app.css":
        pages = [module for module in modules() if module.endswith("/page.js")]
        return stylesheet("shell/main.js", *pages)
    return web_file(name)


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(_content(name).encode(), compresslevel=5)


async def static_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ("plotly.js", "app.css") and name not in modules():
        return PlainTextResponse("Not found", 404)
    # A page that was opened before an upgrade asks by the old version, and must not keep these.
    is_current = request.path_params["version"] == version()
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if is_current else "no-store"}
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    if name == "plotly.js":  # megabytes, which the middleware would compress for each visitor
        data = await to_thread.run_sync(_gzipped, name)
        return Response(data, headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
    return Response(_content(name), headers=headers, media_type=kind)

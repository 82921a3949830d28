"""What keeps a private server, which uses its user's Hub token, to that user's own browser."""

import ipaddress

from starlette.datastructures import URL, Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_REFUSAL = (
    "This tokentrace server is private: it answers only at localhost. "
    "To serve others, such as through a proxy, start it with --public."
)


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def guards(private: bool) -> list[Middleware]:
    return [Middleware(_LoopbackOnly)] if private else []


class _LoopbackOnly:
    """Refuses a request that came through a proxy, or by a name that another site controls."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_local(scope):
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)


def _is_local(scope: Scope) -> bool:
    if any(name in Headers(scope=scope) for name in _PROXY_HEADERS):
        return False
    return is_loopback(URL(scope=scope).hostname or "")

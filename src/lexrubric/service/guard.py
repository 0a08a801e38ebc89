"""What every request passes first: the checks of host, origin, token and size."""

import asyncio
import hmac
import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexrubric.service.replies import RefusalError, log_fault, problem

UPLOAD_BYTES = 100_000_000
BODY_BYTES = 20_000_000

# Any site may call these: they store nothing and show nothing stored. Similar cases quote the index, so they are
# not among them; nor may another site hand files to the parsers. A new route is closed until it is listed.
_OPEN = re.compile(
    r"(?!.*/(?:learn|files))"
    r"/(?:v1|reconcile|openapi\.json|api/(?:concepts|catchphrases|headnote|audit|thesaurus|health))\b",
    re.DOTALL,
)
_PAGE = re.compile(r"/(?:docs|static/.+)?")  # the same for everyone, so it needs no token
_TOKEN_IN_PATH = re.compile(r"/token/([^/]+)")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "content-security-policy": f"{_POLICY}; require-trusted-types-for 'script'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",  # or a deleted document would live on in the browser's cache
}
_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "authorization, content-type",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, path = Headers(scope=scope), scope["path"]
        scheme, _, token = headers.get("authorization", "").partition(" ")
        token = token if scheme.lower() == "bearer" else ""
        if in_path := _TOKEN_IN_PATH.match(path):  # for clients that can be given only an address
            token, path, scope["root_path"] = in_path[1], path[in_path.end() :], in_path[0]
        is_open = bool(_OPEN.match(path))
        limit = UPLOAD_BYTES if path.endswith("/files") else BODY_BYTES

        answered = False

        async def send_guarded(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                added = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    added.setdefault(name, value)
                if is_open:
                    added["access-control-allow-origin"] = "*"
            await send(message)

        if reply := self._refusal(scope["method"], headers, path, token, is_open, limit):
            return await reply(scope, receive, send_guarded)
        try:
            await self._app(scope, _counted(receive, limit), send_guarded)
        except asyncio.CancelledError:
            if not answered:
                reply = problem(503, "stopped", "The service was stopped. Send the request again.")
                await reply(scope, receive, send_guarded)
        except Exception as error:  # the client has had its 500
            log_fault(error)

    def _refusal(
        self, method: str, headers: Headers, path: str, token: str, is_open: bool, limit: int
    ) -> Response | None:
        # Another site can point its own name at 127.0.0.1. With a token, it gains nothing by that.
        if self._token is None and not _is_loopback(headers.get("host", "")):
            detail = "The Host header does not name this machine. Use localhost, or serve with --token."
            return problem(403, "other-host", detail)
        if _PAGE.fullmatch(path):
            return None
        if not is_open and _is_from_elsewhere(headers):
            detail = "The request has another site as its Origin, and this route is closed to other sites."
            return problem(403, "other-site", detail)
        if is_open and method == "OPTIONS" and "access-control-request-method" in headers:
            return Response(status_code=204, headers=_PREFLIGHT)
        if self._token is not None and not hmac.compare_digest(token.encode(), self._token.encode()):
            remedy = "Send `Authorization: Bearer TOKEN`, or put /token/TOKEN before the path."
            return problem(401, "token", f"The token is missing or wrong. {remedy}", {"www-authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > limit:
            return problem(413, "too-large", _too_large(limit))
        return None


def _is_loopback(host: str) -> bool:
    name = re.sub(r":\d*$", "", host).strip("[]")
    try:
        return name.lower() == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def _is_from_elsewhere(headers: Headers) -> bool:
    """Browsers send no Origin for a link, an image or a script, but they do say where it stands."""
    host, origin = headers.get("host"), headers.get("origin")
    foreign = origin not in (None, f"http://{host}", f"https://{host}")
    return foreign or headers.get("sec-fetch-site") not in (None, "none", "same-origin")


def _counted(receive: Receive, limit: int) -> Receive:
    """A body sent in chunks declares no length."""
    size = 0

    async def receive_counted() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > limit:
            raise RefusalError(413, _too_large(limit), code="too-large")
        return message

    return receive_counted


def _too_large(limit: int) -> str:
    return f"The request is larger than the limit of {limit // 1_000_000} MB. Send it in smaller parts."

"""Requests to Cellar: to one host only, at a polite rate, and again after a passing fault."""

import random
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import SplitResult, urlencode, urljoin, urlsplit

import urllib3
from urllib3 import exceptions as faults

from lexrubric import __version__
from lexrubric.errors import InputError, UsageError
from lexrubric.eurlex.names import DEFAULT_ENDPOINT, DEFAULT_RATE
from lexrubric.messages import log
from lexrubric.network import PROXY_LOGIN, TIMEOUT, connections, local_fault, proxy_refusal

SPARQL_PATH = "/webapi/rdf/sparql"
FIRST_WAIT = 1.0  # seconds; it doubles with each attempt
LONGEST_WAIT = 900
MAX_BYTES = 200_000_000
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 5
_SILENT_WAIT = 20  # seconds; a longer one is announced
_SHORT_PAGE = 8000  # bytes


class Unavailable(InputError):
    """The service gave no proper answer to one request. It may do so later."""


class Overlong(Unavailable):
    """The service did not finish its answer in time. It may finish a smaller one."""


class Unreachable(InputError):
    """No request is worth making now."""


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]  # in any case
    body: bytes
    url: str

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def is_absent(self) -> bool:
        """Whether the service says that it has no such thing, as against failing to give it."""
        return self.status in (400, 404, 406, 410)

    def failure(self) -> Unavailable:
        host = urlsplit(self.url).netloc
        if self.status in (401, 403):
            message = f"{host}, or a proxy on the way, denies access (HTTP {self.status}). Ask who runs the network."
            return Unavailable(message, code="access-denied")
        return Unavailable(f"{host} failed to answer (HTTP {self.status}). Try again later.", code="service-fault")

    def says(self, words: bytes) -> bool:
        """Whether this is a short page with these words. A law may quote anything."""
        return len(self.body) < _SHORT_PAGE and words in self.body


class Client:
    def __init__(self, endpoint: str = DEFAULT_ENDPOINT, *, rate: float = DEFAULT_RATE, attempts: int = 6) -> None:
        self.endpoint = endpoint.strip().rstrip("/").removesuffix(SPARQL_PATH)
        self._root = _checked_address(self.endpoint)
        self._interval, self._attempts = 1 / rate, attempts
        self._next_turn, self._has_answered = 0.0, False
        is_local = self._root.scheme == "http" and self._root.hostname in ("localhost", "127.0.0.1", "::1")
        try:  # a proxy would look for a local mirror on its own machine
            self._http = urllib3.PoolManager() if is_local else connections(self.endpoint)
        except faults.HTTPError as error:
            raise UsageError(
                f"Cannot use {self.endpoint} ({error}). Check it and the proxy settings.", code="bad-option"
            ) from error

    def close(self) -> None:
        self._http.clear()

    def get(self, address: str, headers: Mapping[str, str]) -> Reply:
        """`address` is a path under the endpoint, or one of Cellar's URIs."""
        return self._follow(self.resolve(address, DEFAULT_ENDPOINT), headers, None)

    def post_query(self, query: str) -> Reply:
        headers = {"Accept": "application/sparql-results+json", "Content-Type": "application/x-www-form-urlencoded"}
        return self._follow(self.endpoint + SPARQL_PATH, headers, urlencode({"query": query}))

    def resolve(self, address: str, base: str) -> str:
        """Where a link in a reply leads. Cellar's own links say http:// and name its host, even on a mirror."""
        with suppress(ValueError):
            url = urlsplit(urljoin(base, address))
            place = self._root._replace(path=url.path, query=url.query)
            if url.hostname == urlsplit(DEFAULT_ENDPOINT).hostname:
                return place._replace(path=self._root.path + url.path).geturl()
            if url.hostname == self._root.hostname:
                return place.geturl()
        raise Unavailable(
            f"{self.endpoint} points to {address[:80]!r}, and no other host is asked. Try again later.",
            code="service-fault",
        )

    def _follow(self, url: str, headers: Mapping[str, str], form: str | None) -> Reply:
        for _ in range(1 + _MOST_REDIRECTS):
            reply = self._insist(url, headers, form)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            url = self.resolve(reply.headers["location"], url)
        raise Unavailable(f"{self.endpoint} redirects in a circle. Try again later.", code="service-fault")

    def _insist(self, url: str, headers: Mapping[str, str], form: str | None) -> Reply:
        attempt = 0
        while True:
            attempt += 1
            wait, attempts = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(1, 1.25), self._attempts
            try:
                reply = self._send(url, headers, form)
            except (faults.ConnectTimeoutError, faults.SSLError, faults.ProxyError) as error:  # or any connect
                if fault := local_fault(error):
                    raise fault from error
                kind: type[InputError] = Unreachable
                why = getattr(error.__cause__, "strerror", None) or type(error).__name__
                cause = f"Cannot reach {self.endpoint} ({why}). Check the network and the address, then run again."
                attempts = attempts if self._has_answered else 2  # more likely a wrong address than a passing fault
            except faults.HTTPError as error:
                kind = Overlong if isinstance(error, faults.TimeoutError) else Unavailable
                cause = f"{self.endpoint} broke off its answer ({type(error).__name__}). Try again later."
            else:
                if not _is_passing_fault(reply):
                    return reply
                kind = Overlong if reply.status == 504 else Unavailable
                cause = f"{self.endpoint} is busy or under maintenance (HTTP {reply.status}). Try again later."
                wait = max(wait, _retry_after(reply))
            if wait > LONGEST_WAIT:
                raise Unreachable(
                    f"{self.endpoint} asks for a pause of {wait / 60:.0f} minutes. Run again after that.",
                    code="service-fault",
                )
            if wait > _SILENT_WAIT:
                log.info(f"The service is not answering. Waiting {wait:.0f} seconds.")
            self._next_turn = max(self._next_turn, time.monotonic() + wait)  # it binds the next request, too
            if attempt >= (2 if kind is Overlong and form else attempts):  # a slow query is better made smaller
                raise kind(cause, code="unreachable" if kind is Unreachable else "service-fault")

    def _send(self, url: str, headers: Mapping[str, str], form: str | None) -> Reply:
        if (early := self._next_turn - time.monotonic()) > 0:
            time.sleep(early)
        self._next_turn = time.monotonic() + self._interval
        body = bytearray()
        response = self._http.request(
            "POST" if form else "GET",
            url,
            body=form,
            headers={"User-Agent": f"lexrubric/{__version__}", "Accept-Encoding": "gzip", **headers},
            timeout=TIMEOUT,
            retries=False,
            redirect=False,
            preload_content=False,
        )
        self._has_answered = True
        while chunk := response.read(1 << 20):
            body += chunk
            if len(body) > MAX_BYTES:
                response.close()
                raise Unavailable(
                    f"The reply is over the limit of {MAX_BYTES // 10**6} MB. Download it by hand.", code="too-large"
                )
        reply = Reply(response.status, response.headers, bytes(body), url)
        if reply.status == PROXY_LOGIN:
            raise proxy_refusal()
        if "x-amzn-waf-action" in reply.headers or reply.says(b"awsWafCookieDomainList"):
            raise Unavailable(
                f"{self.endpoint} sent a bot challenge in place of the document. "
                "Try again later, and see that the endpoint is Cellar and not the EUR-Lex site.",
                code="bot-challenge",
            )
        return reply


def _checked_address(endpoint: str) -> SplitResult:
    with suppress(ValueError):
        if (url := urlsplit(endpoint)).scheme in ("http", "https") and url.hostname and url.port != 0 and not url.query:
            return url
    raise UsageError(
        f"The endpoint {endpoint!r} is not a web address. Give one such as {DEFAULT_ENDPOINT}.", code="bad-option"
    )


def _is_passing_fault(reply: Reply) -> bool:
    deadlock = reply.body.lstrip().startswith(b"Virtuoso 40001")
    return reply.status in (408, 429, 502, 503, 504) or deadlock or reply.says(b"<title>Web Site Under Maintenance")


def _retry_after(reply: Reply) -> float:
    """Seconds, which the header gives as a number or as a date."""
    value = reply.headers.get("retry-after", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0

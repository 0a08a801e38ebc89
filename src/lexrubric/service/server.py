"""Opening the socket, warming the models, and running until interrupted."""

import errno
import gc
import ipaddress
import os
import re
import secrets
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import python_multipart  # noqa: F401  FastAPI would report its absence with a traceback
import uvicorn

from lexrubric.api.serving import Indexer
from lexrubric.api.uploads import stop_reading
from lexrubric.batch.reading import from_text
from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.review.desk import Review, default_folder
from lexrubric.service.app import create_app

_USUAL_PORT = 8000
_WARM_UP = "Act on leases\n\n" + "The landlord shall give the tenant written notice of any increase in the rent. " * 5
_SWITCH_SECONDS = 0.0005  # a request needs the interpreter many times, and waits this long beside an upload


def run(
    sources: Mapping[str, Any],
    *,
    host: str,
    port: int | None,
    data: Path | None,
    token: str | None,
    allow_learn: bool,
    announce: Callable[[str], None],
) -> None:
    """`sources` are the arguments of `Indexer`. `announce` gets the address once requests can be answered."""
    with closing(_listen(host, port)) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        token = token_for(bound, token)
        folder = data or default_folder()
        indexer = Indexer(**sources)
        review = Review(folder, indexer)
        app = create_app(review, token=token, allow_learn=allow_learn)
        _warm_up(indexer)

        gc.freeze()  # or each full collection would walk the whole thesaurus while requests wait
        gc.set_threshold(2000, 10, 10)  # the command line puts off collecting, which suits only a short run
        sys.setswitchinterval(_SWITCH_SECONDS)
        name = socket.gethostname() if address.is_unspecified else f"[{bound}]" if address.version == 6 else bound
        log.info(f"Decisions are kept in {folder}. Open this address in a browser; Ctrl+C stops the service.")
        announce(f"http://{name}:{port}/" + (f"#token={token}" if token else ""))
        # There is no access log: an address may hold a token, or words that someone searched for.
        settings = uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=5)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too ends the reading processes
        with closing(review.store), suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])
        stop_reading()


def token_for(address: str, given: str | None) -> str | None:
    """Only loopback goes without one."""
    if given and not re.fullmatch(r"[\w.~-]{16,}", given, re.ASCII):
        cause = "A token needs at least 16 characters, from letters, digits and - . _ ~. Choose another."
        raise UsageError(cause, code="bad-option")
    return given or (None if ipaddress.ip_address(address).is_loopback else secrets.token_urlsafe(24))


def _warm_up(indexer: Indexer) -> None:
    """Compile the kernels and build the tables, so that the first request is as quick as the rest."""
    documents = [from_text(_WARM_UP)]
    indexer.task("concepts", limit=1, threshold=0, lang=indexer.scorer.stored.manifest["languages"][0])(documents)
    indexer.task("headnote", lang=indexer.ranker.stored.manifest["languages"][0])(documents)
    if indexer.index is not None:
        indexer.task("similar")(documents)
    indexer.thesaurus.search("law", lang=indexer.thesaurus.main_language)


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, _USUAL_PORT if port is None else port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if port is None and number == errno.EADDRINUSE:
            return _listen(host, 0)
        cause = os.strerror(number) if number > 0 else "no such address"
        where = f"Cannot listen on {host}:{port or _USUAL_PORT}: {cause}."
        raise UsageError(where, "Change --host or --port.", code="cannot-listen") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reused connection waits 40 ms a reply
    return listener

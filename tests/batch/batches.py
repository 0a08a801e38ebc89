"""Corpora for long batches, and ways to stop one at a known place."""

import logging
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import ROOT

from lexrubric.messages import log

TEXTS = [(ROOT / "examples" / name).read_text("utf-8") for name in ("act.txt", "draft-appeal.txt")]
BAD_LINES = (7, 300)

_KILLED = """
import signal, sys
from lexrubric.cli import run
from lexrubric.messages import log

stop = getattr(signal, sys.argv.pop(1), signal.SIGTERM)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell turns it off for jobs in the background
log.addFilter(lambda record: "line 300:" not in record.getMessage() or signal.raise_signal(stop))
run()
"""


def records(count):
    """Each text is another, and the lines of BAD_LINES fail."""
    for number in range(1, count + 1):
        text = f"{TEXTS[number % 2]}\nDone at Liège, copy {number}."
        yield "no record" if number in BAD_LINES else {"id": f"act {number}", "text": text}


def run_until_line_300(signal, *arguments):
    """The real command, in a process that gets `signal` as it reports that line."""
    command = [sys.executable, "-c", _KILLED, signal, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")


@contextmanager
def at_line_300(action):
    def watch(record: logging.LogRecord):
        return "line 300:" not in record.getMessage() or action()

    log.addFilter(watch)
    try:
        yield
    finally:
        log.removeFilter(watch)


@contextmanager
def interrupted():
    def interrupt():
        raise KeyboardInterrupt

    with at_line_300(interrupt), pytest.raises(KeyboardInterrupt):
        yield

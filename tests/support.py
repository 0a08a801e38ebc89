"""Helpers that tests of several areas use."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

# That of lxml's Windows wheels drops control characters from HTML, and has no limit on its depth.
OLD_LIBXML2 = etree.LIBXML_VERSION < (2, 14)

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the benchmark data in ../shared")


def run_cli(*arguments, stdin=b"", env=None, cwd=None):
    """Run the real command in a new process. Its output comes back as text."""
    command = [sys.executable, "-m", "lexrubric", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | (env or {}), cwd=cwd)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def write_corpus(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]

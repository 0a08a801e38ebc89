"""Every `console` and `python` block of the README and the docs runs. Blocks that need more are marked `sh`."""

import dataclasses
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pages
import pytest
from support import ROOT

import lexrubric

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# What would reach another computer, install something or never end.
NOT_TO_BE_RUN = re.compile(
    r"\bcollect\b|celex:|fetch_act|thesaurus\s+update|update_thesaurus|\bcurl\b|\bwget\b|urlopen|requests\."
    r"|--cluster|cluster\s*=|\bdask\b|\bserve\b|finetune|\bpip\b|scripts/(run|check)",
    re.IGNORECASE,
)


def run_page(page, folder):
    for line, _, code in pages.examples(page):
        found = NOT_TO_BE_RUN.search(code)
        assert not found, f"{page.name}, line {line}: a test must not run {found[0]!r}. Mark the block as sh."
    shutil.copytree(ROOT / "examples", folder / "examples")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    settings = os.environ | {"PATH": path, "LEXRUBRIC_DATA": str(folder / "data"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, pages.__file__, page]
    done = subprocess.run(command, cwd=folder, env=settings, input=b"", capture_output=True, timeout=900)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


@pytest.mark.parametrize("page", [page for page in PAGES if any(pages.examples(page))], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    run_page(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|mailto:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("```console\n$ lexrubric --version\n$ lexrubric read missing.txt\n```", "ended with status 1"),
        ("```python\nzero = 0\n```\n\n```python\n1 / zero\n```", "ZeroDivisionError"),
        ("```console\n$ echo collect\n```", "must not run 'collect'"),
    ],
)
def test_a_bad_example_fails(tmp_path, block, message):
    (page := tmp_path / "page.md").write_text(block, "utf-8")
    with pytest.raises(AssertionError, match=message):
        run_page(page, tmp_path)


def test_the_reference_has_every_public_name_and_field():
    listed = set(re.findall(r"`(\w+)", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
    values = filter(dataclasses.is_dataclass, (getattr(lexrubric, name) for name in lexrubric.__all__))
    fields = {field.name for value in values for field in dataclasses.fields(value)}
    assert {*lexrubric.__all__, *fields} - listed == set()

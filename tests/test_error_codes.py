"""Programs rely on the codes of errors, so each has one, and the manual lists them all."""

import ast
import re

from support import ROOT

ERRORS = ("LexrubricError", "InputError", "UsageError", "ModelError")


def calls():
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ERRORS:
                yield f"{file.name}:{node.lineno}", {keyword.arg: keyword.value for keyword in node.keywords}


def test_every_error_has_a_code_that_the_manual_lists():
    listed = set(re.findall(r"`([a-z-]+)`", (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")))
    found = list(calls())
    codes = {keywords["code"].value for _, keywords in found if isinstance(keywords.get("code"), ast.Constant)}

    assert [place for place, keywords in found if "code" not in keywords] == []
    assert "scan" in codes and codes - listed == set()

"""`lexrubric mcp`, as the SDK's own client sees it."""

import asyncio
import os
import shutil
import sys

from mcp import Client, StdioServerParameters
from support import ROOT

import lexrubric

EXAMPLES = ROOT / "examples"


def converse(arguments, **calls):
    """The tools' names, and the reply to each call."""
    command = ["-m", "lexrubric", "mcp", *map(str, arguments)]

    async def session():
        async with Client(StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            return names, {name: await client.call_tool(*call) for name, call in calls.items()}

    return asyncio.run(session())


def refusal(reply):
    assert reply.is_error
    return reply.content[0].text


def test_an_assistant_gets_what_the_library_gives(tmp_path):
    (files := tmp_path / "files").mkdir()
    shutil.copy(EXAMPLES / "judgment.txt", files)
    (tmp_path / "private.txt").write_text("A private letter about fishing.")
    long_case = lexrubric.Document("The clerk read the list. " * 1500 + "The ferry sank in a storm.", id="ferry")
    lexrubric.index([EXAMPLES / "prior-cases.jsonl", long_case], tmp_path / "index", text_only=True)
    act, draft = ((EXAMPLES / name).read_text(encoding="utf-8") for name in ("act.txt", "draft-appeal.txt"))

    _, replies = converse(
        ["--files", files, "--in", tmp_path / "index"],
        concepts=("suggest", {"text": act, "limit": 3}),
        headnote=("headnote", {"file": "judgment.txt"}),
        phrases=("catchphrases", {"file": "judgment.txt", "limit": 2}),
        hits=("search_thesaurus", {"query": "data protection"}),
        entry=("show_concept", {"concept": "5181"}),
        matches=("similar", {"text": draft, "limit": 1}),
        first_page=("show", {"id": "ferry"}),
        passage=("show", {"id": "ferry", "query": "a ferry that sank"}),
        outside=("suggest", {"file": "../private.txt"}),
        unknown=("show", {"id": "no-such-case"}),
    )
    found = {name: reply.structured_content for name, reply in replies.items()}

    assert found["concepts"]["concepts"] == [one.to_dict() for one in lexrubric.suggest(act, limit=3)]
    headnote = lexrubric.headnote(lexrubric.read(files / "judgment.txt")).to_dict()
    assert {name: found["headnote"][name] for name in headnote} == headnote
    assert len(found["phrases"]["catchphrases"]) == 2
    assert (found["hits"]["hits"][0]["id"], found["entry"]["label"]) == ("5181", "data protection")
    assert [match["id"] for match in found["matches"]["matches"]] == ["marlow-v-quayside"]
    assert (found["first_page"]["text"], found["first_page"]["next"]) == (long_case.text[:20_000], 20_000)
    assert found["passage"]["text"].endswith("sank in a storm.") and found["passage"]["next"] is None
    assert "[refused]" in refusal(replies["outside"]) and "no-such-case" in refusal(replies["unknown"])


def test_by_default_no_file_is_read_and_no_index_offered():
    names, replies = converse([], file=("suggest", {"file": str(EXAMPLES / "act.txt")}), nothing=("headnote", {}))

    assert names == ["suggest", "catchphrases", "headnote", "search_thesaurus", "show_concept"]
    assert "--files" in refusal(replies["file"]) and "either a text or a file" in refusal(replies["nothing"])

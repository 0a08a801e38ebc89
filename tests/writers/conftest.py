import io
from dataclasses import replace
from types import SimpleNamespace

import pytest

from lexrubric import Catchphrase, Document, Evidence, Failure, Match, Result, Suggestion
from lexrubric.api.writing import write
from lexrubric.document import Area, Audit, CitedCase, Headnote, Legislation, Retired

HOSTILE = '=HYPERLINK("x") </title><script>alert(1)</script> \\ """ ]]> &amp; \x1b[31m\x9b\x00 é'
TEXT = f"Growers shall warn every beekeeper.\n{HOSTILE}"


def quote(start, end, *marks):
    return Evidence("text", start, end, TEXT[start:end], marks)


@pytest.fixture(scope="session")
def sample():
    """For each kind of result: a document with findings, a failure, and a document with none."""
    act = Document(TEXT, HOSTILE, "32031R0012", "en", "2031-03-03", notes=("page 2 is a scan",))
    other, failure = Document("Nothing.", id="08133"), Failure("bad <1>.pdf", "acts/bad <1>.pdf", "a scan", "scan")
    found = {
        "concepts": (
            Suggestion(
                "0042",
                "http://eurovoc.europa.eu/0042",
                "apiculture",
                0.97,
                (quote(0, 24, (0, 7), (14, 18)), quote(36, len(TEXT))),
            ),
            Suggestion(
                "c_1", "javascript:alert(1)> <x", HOSTILE, 0.5, (quote(19, 34), Evidence("title", 0, 10, HOSTILE[:10]))
            ),
        ),
        "catchphrases": (Catchphrase("beekeeper", 0.8, (quote(25, 34),)), Catchphrase(HOSTILE, 0.3, quoted=False)),
        "matches": (
            Match(
                "case 1",
                0.6,
                ("hive",),
                HOSTILE,
                "2032",
                True,
                quote(0, 7),
                Evidence("text", 0, 4, "Bees"),
                3,
                citation="[2032] UKSC 1",
            ),
            Match(HOSTILE, 0.2),
        ),
    }
    results = {
        kind: [Result(act, "tiny", "EuroVoc 4.21", **{kind: items}), failure, Result(other, "tiny", **{kind: ()})]
        for kind, items in found.items()
    }
    judgment = replace(act, title="Orlebar v Quickhaul", court="Court of Appeal", citation="[2031] EWCA Civ 7")
    headnote = Headnote(
        (Area("tort", "Tort", 0.9, (quote(0, 7),)),),
        found["catchphrases"],
        (Legislation("Bees Act 2031", ("s 1", "s 2(1)"), (quote(0, 7),)),),
        (CitedCase("Hale v Drone", ("[2030] AC 1",)), CitedCase(None, ("[2029] UKSC 2",)), CitedCase(HOSTILE)),
        quote(0, 35),
        quote(36, len(TEXT)),
    )
    missing, doubtful = found["concepts"]
    audit = Audit((missing,), (doubtful,), (Retired("9", "http://eurovoc.europa.eu/9", "skep", (missing,)),), 1.5)
    results["headnote"] = [
        Result(judgment, "tiny", catchphrases=headnote.catchphrases, headnote=headnote),
        failure,
        Result(other, "tiny", catchphrases=(), headnote=Headnote((), (), (), (), None, None)),
    ]
    results["audit"] = [Result(act, "tiny", audit=audit), failure, Result(other, "tiny", audit=Audit((), (), (), 0.0))]
    results["concepts"][0] = replace(results["concepts"][0], certainty=0.73)
    results["text"] = [Result(act), failure, Result(other)]

    def written(kind, format, outcomes=None):
        stream = io.BytesIO()
        write(results[kind] if outcomes is None else outcomes, stream, format=format)
        return stream.getvalue()

    return SimpleNamespace(results=results, written=written, text=TEXT, hostile=HOSTILE)

"""What a collection holds, and that it holds it once."""

import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from eurlex.collecting import acts, gather, ids, records
from eurlex.server import Answer, Cellar, Work, xhtml
from support import run_cli

import lexrubric
from lexrubric.errors import InputError, UsageError
from lexrubric.eurlex import fetch_act, listing
from lexrubric.eurlex.names import LANGUAGES, checked_celex
from lexrubric.eurlex.store import LEDGER, SKIPPED, open_store

DESCRIPTOR = b'<DOC><FMX><DOC.MAIN.PUB><REF.PHYS FILE="L_1.xml" TYPE="DOC.XML"/></DOC.MAIN.PUB></FMX></DOC>'
ACT = b"""<ACT><BIB.INSTANCE/><TITLE><TI><P>Regulation on eels</P></TI></TITLE><ENACTING.TERMS><ARTICLE>
<TI.ART>Article 1</TI.ART><ALINEA>Eels shall be counted.</ALINEA></ARTICLE></ENACTING.TERMS></ACT>"""
ANNEX = b"<ANNEX><BIB.INSTANCE/><TITLE><TI><P>ANNEX</P></TI></TITLE><CONTENTS><P>Rivers of note.</P></CONTENTS></ANNEX>"
PDF = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 91>>stream
BT /F 12 Tf 72 700 Td (Eels shall be counted. Each Member State shall report yearly.) Tj ET
endstream endobj
trailer<</Root 1 0 R>>
%%EOF"""


def test_the_command_writes_a_corpus_that_reads_back(tmp_path):
    works = [Work("32020R0001", languages=("eng", "ita")), Work("32019R0002", "2019-12-31", languages=("ita",))]
    with Cellar([*works, Work("32021R0003", "2021-01-01", languages=("ita",))]) as cellar:
        options = ["--years", "2019-2020", "--lang", "it", "--rate", 1000, "--endpoint", cellar.url]
        done = run_cli("collect", *options, "--output", tmp_path)

    assert (done.returncode, done.stdout) == (0, "")
    assert "Collected 2 new" in done.stderr
    assert {request.headers["User-Agent"].split("/")[0] for request in cellar.log} == {"lexrubric"}
    earlier, later = lexrubric.read_all(tmp_path)
    assert (earlier.id, earlier.year) == ("32019R0002", 2019)
    assert (later.lang, later.title, later.labels) == ("it", "Title of 32020R0001 in ita", ("5181", "c_5a195ffd"))
    assert later.text.strip() == "The text of 32020R0001 in ita."


def test_all_24_languages(tmp_path):
    with Cellar([Work("32020R0001", languages=tuple(LANGUAGES.values()))]) as cellar:
        assert gather(cellar, tmp_path, languages="all").collected == 24
    assert "in mlt" in records(tmp_path, "mt")[0]["text"]


def test_by_type_and_by_number(tmp_path):
    odd = ["32014R0600R(01)", "12016E/TXT", "02016R0679-20160504", "72015L2366POL_258600"]
    with Cellar([Work("32020L0001", type="DIR"), Work("32020R0002", type="REG_IMPL"), *map(Work, odd)]) as cellar:
        gather(cellar, tmp_path / "types", types=["dir", "REG_IMPL"])
        summary = gather(cellar, tmp_path / "numbers", celex=[*odd, "celex:12016e/txt", "32023L9999"])

    assert ids(tmp_path / "types") == ["32020L0001", "32020R0002"]
    assert ids(tmp_path / "numbers") == sorted(odd)
    assert summary.skipped == {"unknown CELEX number": 1} and not summary.ok


def test_numbers_from_a_file_as_windows_saves_it(tmp_path):
    (numbers := tmp_path / "numbers.txt").write_text("32020R0000\r\n\r\n32020r0002 \r\n", encoding="utf-16")
    with Cellar(acts(3)) as cellar:
        run_cli("collect", "--celex-file", numbers, "--rate", 1000, "--endpoint", cellar.url, "-o", tmp_path / "out")
    assert ids(tmp_path / "out") == ["32020R0000", "32020R0002"]


def test_pages_and_windows_lose_and_double_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "PAGE", 4)
    monkeypatch.setattr(listing, "WINDOW", 10)
    crowded_day = [Work(f"32020D{n:04}", "2020-02-29") for n in range(13)]
    works = [*acts(40), *crowded_day, Work("32020L0001", "2020-01-01 2020-12-31")]
    with Cellar(works) as cellar:
        gather(cellar, tmp_path)

    assert ids(tmp_path) == sorted(work.celex for work in works)
    assert any("LIMIT 4" in request.query for request in cellar.log)


def test_works_that_share_a_number_are_merged_less_the_hidden_one(tmp_path):
    hidden = Work("32020R0001", concepts=("1",), files={"xhtml": [xhtml("A secondary work.")]}, hidden=True)
    with Cellar([hidden, Work("32020R0001", concepts=("2",)), Work("32020R0001", concepts=("3",))]) as cellar:
        gather(cellar, tmp_path)

    [record] = records(tmp_path)
    assert record["labels"] == ["2", "3"]
    assert "secondary" not in record["text"]


def test_every_skipped_document_is_accounted_for(tmp_path):
    skipped = {
        "no EuroVoc concepts": Work("32020R0002", concepts=()),
        "not in this language": Work("32020R0003", languages=("fra",)),
        "marked as not to be indexed": Work("32020R0004", hidden=True),
        "no text in any format": Work("32020R0005", files={}),
        "no file that can be read": Work("32020R0006", files={"pdf": [b"%PDF-1.4 and no more"]}),
    }
    with Cellar([Work("32020R0001"), *skipped.values()]) as cellar:
        summary = gather(cellar, tmp_path)

    assert (summary.collected, summary.skipped) == (1, dict.fromkeys(skipped, 1))
    lines = (tmp_path / SKIPPED).read_text(encoding="utf-8").splitlines()
    assert lines == [f"{work.celex}\ten\t{reason}" for reason, work in skipped.items()]


def test_a_second_run_downloads_only_what_is_new(tmp_path):
    with Cellar([*acts(3), Work("32020D0001", files={}), Work("32020D0002", concepts=())]) as cellar:
        gather(cellar, tmp_path)
        cellar.log.clear()
        assert gather(cellar, tmp_path).known == 3
        assert not cellar.downloads()

        cellar.add([Work("32020L0009"), Work("32020D0001"), Work("32020D0002")])  # new; now with text; now indexed
        summary = gather(cellar, tmp_path)

    assert (summary.collected, summary.known, summary.skipped) == (3, 3, {})
    assert len(ids(tmp_path)) == 6
    assert not (tmp_path / SKIPPED).read_bytes()


def test_a_missing_text_is_asked_for_again_on_request(tmp_path):
    with Cellar(acts(1), lambda request, _: None if request.query else Answer(404)) as cellar:
        gather(cellar, tmp_path)
        cellar.fault = None
        assert gather(cellar, tmp_path).collected == 0
        assert gather(cellar, tmp_path, retry_skipped=True).collected == 1


@pytest.mark.parametrize(
    "work",
    [
        Work("32020R0001", files={"html": [b"<html><body><p>Eels shall be counted.</p></body></html>"]}),
        Work("32020R0001", files={"xhtml": [xhtml("")], "fmx4": [DESCRIPTOR, ACT]}),
        Work("32020R0001", files={"fmx4": [DESCRIPTOR, ACT]}, negotiable=False),
        Work("32020R0001", files={"pdfa2a": [PDF]}),
        Work("32020R0001", files={"pdfa1b": [PDF]}, negotiable=False),
    ],
)
def test_formats_fall_back(tmp_path, work):
    with Cellar([work]) as cellar:
        gather(cellar, tmp_path)
    assert "Eels shall be counted." in records(tmp_path)[0]["text"]


@pytest.mark.parametrize("negotiable", [True, False])
def test_the_files_of_one_text_come_in_order(tmp_path, negotiable):
    parts = [xhtml(f"Part {number}.") for number in range(11)]
    works = [
        Work("32020R0001", files={"xhtml": parts}, negotiable=negotiable),
        Work("32020R0002", files={"fmx4": [DESCRIPTOR, ACT, ANNEX]}, negotiable=negotiable),
    ]
    with Cellar(works) as cellar:
        gather(cellar, tmp_path)

    pages, formex = (record["text"] for record in records(tmp_path))
    assert pages.split() == [word for number in range(11) for word in ("Part", f"{number}.")]
    assert formex.index("Eels shall") < formex.index("Rivers")


def test_a_killed_run_resumes(tmp_path):
    reached, killed = threading.Event(), threading.Event()

    def stall(request, _):
        if request.path.endswith("/w7"):
            reached.set()
            killed.wait(30)

    with Cellar(works := acts(12), stall) as cellar:
        options = ["--years", "2020", "--rate", "1000", "--endpoint", cellar.url, "-o", str(tmp_path)]
        with subprocess.Popen([sys.executable, "-m", "lexrubric", "collect", *options]) as process:
            assert reached.wait(60)
            process.kill()
        killed.set()
        summary = gather(cellar, tmp_path)

    assert (summary.known, summary.collected) == (7, 5)
    assert ids(tmp_path) == [work.celex for work in works]


@pytest.mark.parametrize("lost", [1, 2, 60, -3])
def test_a_file_cut_anywhere_in_its_last_line_is_mended(tmp_path, lost):
    with Cellar(acts(3)) as cellar:
        gather(cellar, tmp_path)
        whole = (corpus := tmp_path / "en.jsonl").read_bytes()
        corpus.write_bytes(whole[:-lost])
        gather(cellar, tmp_path)
    assert corpus.read_bytes() == whole


def test_a_file_that_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "en.jsonl").write_bytes(b"my notes")
    with Cellar(acts(1)) as cellar, pytest.raises(UsageError, match="line 1"):
        gather(cellar, tmp_path)
    assert (tmp_path / "en.jsonl").read_bytes() == b"my notes"


def test_two_runs_cannot_share_a_folder(tmp_path):
    with Cellar(acts(1)) as cellar, open_store(tmp_path, ["en"]), pytest.raises(UsageError, match="Another"):
        gather(cellar, tmp_path)


def test_a_folder_of_a_newer_format_is_left_alone(tmp_path):
    with Cellar(acts(2)) as cellar:
        gather(cellar, tmp_path, celex="32020R0000", languages="EN-gb")
        with closing(sqlite3.connect(tmp_path / LEDGER)) as ledger:
            ledger.execute("PRAGMA user_version = 2")
        with pytest.raises(UsageError, match=r"format 2.*Upgrade lexrubric"):
            gather(cellar, tmp_path)
    assert ids(tmp_path) == ["32020R0000"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"languages": "ca"}, "not Catalan"),
        ({"types": "REG> }"}, "not a type"),
        ({"celex": '32016R0679" }'}, "not a CELEX number"),
        ({"years": ()}, "Say what to collect"),
        ({"rate": 0}, "above 0"),
    ],
)
def test_a_wrong_call_sends_nothing(tmp_path, options, complaint):
    with Cellar() as cellar, pytest.raises(UsageError, match=complaint):
        gather(cellar, tmp_path, **options)
    assert not cellar.log


@pytest.mark.parametrize("number", ["52018PC0340", "62012CJ0131", "52014XX0208(05)", "11997D/TXTR(02)", "C2020/123/01"])
def test_real_celex_numbers_pass(number):
    assert checked_celex(number) == number


def test_one_act_is_fetched_even_without_concepts():
    with Cellar([Work("32014R0600R(01)", concepts=(), languages=("fra",))]) as cellar:
        act = lexrubric.read("celex:32014R0600R(01)", lang="fr", endpoint=cellar.url)
        with pytest.raises(InputError, match="no text of it in 'en'"):
            fetch_act("32014R0600R(01)", "en", cellar.url)
        with pytest.raises(InputError, match="no act 12016E/TXTR"):
            fetch_act("12016E/TXTR(09)", "en", cellar.url)

    assert (act.identifier, act.lang, act.date) == ("32014R0600R(01)", "fr", "2020-03-05")
    assert "in fra" in act.text
    assert "/resource/celex/12016E%2FTXTR%2809%29" in [request.path for request in cellar.log]

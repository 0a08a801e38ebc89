import json
import subprocess
import sys
from dataclasses import replace

import pytest
from support import ROOT, SHARED, json_lines, needs_shared, run_cli, write_corpus

from lexrubric.api.catchphrases import catchphrases
from lexrubric.api.concepts import suggest
from lexrubric.api.precedents import evaluate_precedents, index, open_index, similar, similar_all
from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError

MARLOW, DENHOLM, OSEI, FENN = "marlow-v-quayside", "state-v-denholm", "osei-v-harbour-board", "lindqvist-v-fenn"


def ids(matches):
    return [match.id for match in matches]


def test_a_match_says_why(folder, draft, cases):
    best, second, *_ = similar(draft, folder)

    assert (best.id, best.title, best.date, second.id) == (MARLOW, "Marlow v Quayside Estates", "1998-03-12", FENN)
    assert 1 > best.score > second.score > 0
    assert set(best.shared) == {"eviction", "arrears of rent"}
    for passage, text in ((best.query_passage, draft), (best.passage, cases[MARLOW].text)):
        assert "security for the rent" in passage.text
        assert text[passage.start : passage.end] == passage.text


def test_each_point_of_a_long_query_finds_its_case(folder, cases):
    filler = " ".join(f"Exhibit {number} was marked." for number in range(100))
    query = (
        f"𝒜 {filler} Suspicion, however grave, cannot take the place of proof. {filler} "
        f"An inquiry that rests on a document withheld from the worker is no inquiry at all. {filler}"
    )
    passages = {match.id: (match.query_passage.text, match.passage.text) for match in similar(query, folder, limit=2)}

    assert passages[DENHOLM] == ("Suspicion, however grave, cannot take the place of proof.",) * 2
    assert all("withheld from the worker" in text for text in passages[OSEI])


def test_the_case_that_said_it_comes_before_one_that_quotes_it(tmp_path):
    dictum = "a bailee must take the care that a prudent owner would take of his own goods"
    index(
        [Document(f'We think "{dictum}".', id="quotes"), Document(f"We think {dictum}.", id="said")],
        tmp_path,
        text_only=True,
    )

    assert ids(similar(f"The warehouse burned down, and {dictum}.", tmp_path)) == ["said", "quotes"]


def test_a_document_is_not_its_own_match_under_any_id(folder, cases):
    case = cases[MARLOW]
    printed = Document(f"{case.title}\n{case.text.upper()}\nPage 1", id="scan.pdf")
    revised = replace(case, text=case.text[:300] + " The matter is remitted for a fresh hearing on costs.")

    for query in (case, replace(case, id="copy"), case.text, printed, revised):
        found = ids(similar(query, folder))
        assert found[0] == FENN and MARLOW not in found


def test_a_shared_id_or_a_like_text_does_not_hide_another_case(folder, cases, draft):
    companion = replace(cases[MARLOW], id="other", date="1999-01-01", text=cases[MARLOW].text.replace("shop", "flat"))

    assert similar(Document(draft, id=MARLOW), folder)[0].id == MARLOW
    assert similar(companion, folder)[0].id == MARLOW


@pytest.mark.parametrize(
    ("date", "later"), [(None, []), ("2010", [FENN]), ("2021", []), ("1998-03-11", [MARLOW, FENN])]
)
def test_later_cases_are_marked(folder, draft, date, later):
    assert [match.id for match in similar(Document(draft, date=date), folder, limit=2) if match.later] == later


def test_a_law_report_dates_itself_and_a_title_is_searched(tmp_path):
    documents = [Document("X v Y [1988] INSC 17 (19 January 1988)\nA ferry sank.", id="a"), Document("", "Ferry", "b")]
    index(documents, tmp_path, text_only=True)
    found = {match.id: match for match in similar("Who pays when a ferry is late?", tmp_path, limit=2)}

    assert (found["a"].date, found["b"].passage.field) == ("1988-01-19", "title")


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ({"years": "2020-2025"}, [FENN]),
        ({"years": 1998}, [MARLOW]),
        ({"catchphrases": "Evictions"}, [MARLOW, FENN]),
        ({"catchphrases": ["eviction", "notice"]}, [FENN]),
        ({"catchphrases": "salvage"}, []),
        ({"concepts": "data protection"}, [FENN]),
        ({"concepts": "http://eurovoc.europa.eu/5181"}, [FENN]),
        ({"concepts": "Our Own Term"}, [FENN]),
        ({"concepts": "10"}, []),
    ],
)
def test_narrowing(folder, cases, draft, narrowing, expected):
    index(replace(cases[FENN], labels=("5181", "our own term")), folder, text_only=True)

    assert ids(similar(draft, folder, **narrowing)) == expected


def test_narrowing_that_cannot_work_is_refused(folder, cases, draft):
    with pytest.raises(UsageError, match="has no concepts"):
        similar(draft, folder, concepts="5181")
    index(replace(cases[FENN], labels=("5181",)), folder, text_only=True)
    with pytest.raises(UsageError, match="not a concept"):
        similar(draft, folder, concepts="no such thing")


def test_models_tag_the_documents_and_other_languages_are_still_indexed(folder, cases):
    case = replace(cases[OSEI], catchphrases=())
    turkish = Document("Kiracı kira bedelini ödemediği için tahliye davası açılmıştır.", id="tr", lang="tr")
    query = f"{case.text[:330]} The union asks for compensation on behalf of the workers of the whole port."

    assert index([case, cases[MARLOW], turkish], folder).updated == 2
    best = similar(query, folder, concepts=suggest(case)[0].id)[0]
    assert best.id == OSEI and best.shared
    assert set(best.shared) <= {found.phrase for found in catchphrases(case, limit=20)}
    assert ids(similar("tahliye davası", folder)) == ["tr"]
    assert index(case, folder, text_only=True).unchanged == 1


@pytest.mark.parametrize("text", ["", " ?! ", "of the and"])
def test_a_query_with_no_usable_words(folder, draft, text):
    with pytest.raises(InputError, match="no words to search for"):
        similar(text, folder)
    outcomes = list(similar_all([Document(text), Document(draft), Document("zebra")], open_index(folder)))
    assert isinstance(outcomes[0], Failure) and outcomes[1].matches and outcomes[2].matches == ()


@pytest.fixture
def queries(tmp_path, draft):
    records = [
        {"id": "a", "text": draft, "cites": [FENN]},
        {"id": "b", "text": "a chain of circumstantial evidence", "cites": [DENHOLM, "not-indexed"]},
        {"id": "c", "text": "of the", "cites": [OSEI]},
        {"id": "d", "text": "no answers here", "cites": []},
    ]
    return write_corpus(tmp_path / "queries.jsonl", records)


def test_evaluation(folder, queries, caplog):
    report = evaluate_precedents(queries, folder)

    assert report.measures == pytest.approx({"map": (0.5 + 0.5) / 3, "p@10": 0.2 / 3, "r@100": 1.5 / 3})
    assert (report.documents, report.worst[0].id, report.failures[0].id) == (3, "c", "c")
    assert "not-indexed" in caplog.text


@needs_shared
def test_evaluation_agrees_with_the_independent_scorer(folder, queries, tmp_path):
    run_cli("similar", queries, "--in", folder, "--limit", 100, "-o", tmp_path / "out.jsonl")
    scored = subprocess.check_output([sys.executable, SHARED / "tools" / "score.py", queries, tmp_path / "out.jsonl"])
    measures = evaluate_precedents(queries, folder).measures

    assert measures == pytest.approx({name: json.loads(scored)[name] for name in measures}, abs=1e-4)


def test_the_commands(tmp_path, draft):
    built = run_cli("index", ROOT / "examples" / "prior-cases.jsonl", "-o", tmp_path, "--text-only")
    removed = run_cli("index", "--remove", MARLOW, "-o", tmp_path)
    found = run_cli("similar", "-", "--in", tmp_path, "--limit", 1, stdin=draft.encode())
    missing = run_cli("similar", "-", "--in", tmp_path / "none", stdin=draft.encode())

    assert [done.returncode for done in (built, removed, found, missing)] == [0, 0, 0, 2]
    assert "4 added" in built.stderr and "no index" in missing.stderr
    assert [match["id"] for match in json_lines(found.stdout)[0]["matches"]] == [FENN]


@pytest.mark.parametrize(
    "query",
    [
        "Whisk the eggs with the sugar until pale, and bake the cake in a hot oven.",
        "A dog bit the postman in the garden.",
        "The representative price of eggs for export is fixed at the amount in the annex.",
    ],
)
def test_by_default_nothing_is_given_for_a_subject_that_the_index_lacks(folder, query):
    assert similar(query, folder) == []


def test_a_limit_gives_the_best_even_if_they_do_not_stand_out(folder):
    (weak,) = similar("A notice on the church door announces carols by candlelight.", folder, limit=1)
    best, *_ = similar("The landlord wants to evict a tenant who paid the arrears of rent late.", folder)

    assert weak.score < 0.25 < 0.5 < best.score


@pytest.mark.parametrize(
    ("lang", "question", "holding", "misleading"),
    [
        (
            "en",
            "A director kept the company trading when it could not pay its bills.",
            "The liquidator proved insolvent trading, and the creditors must be compensated.",
            "The solicitor sent three bills, which the client disputed.",
        ),
        (
            "de",
            "Der Mieter hat seit Monaten nicht bezahlt.",
            "Bei Zahlungsverzug ist die Kündigung gültig und die Ausweisung zu bewilligen.",
            "Die Steuer war innert zwei Monaten geschuldet.",
        ),
    ],
)
def test_plain_words_find_the_case_that_uses_the_legal_ones(tmp_path, lang, question, holding, misleading):
    cases = [Document(holding, id="right", lang=lang), Document(misleading, id="wrong", lang=lang)]
    index(cases, tmp_path, text_only=True)
    best = similar(question, tmp_path, lang=lang, limit=2)[0]

    assert (best.id, best.passage.text) == ("right", holding)
    assert holding[slice(*best.passage.marks[0])] in ("liquidator", "Zahlungsverzug")

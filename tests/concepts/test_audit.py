import csv
import io
from contextlib import closing
from dataclasses import replace

import pytest
from support import ROOT, run_cli, write_corpus

import lexrubric
from lexrubric import Audit, LexrubricError, audit, audit_all
from lexrubric.api.reviewing import Review
from lexrubric.api.serving import Indexer
from lexrubric.review.queue import View

HONEY, LABELLING, AIR_TRANSPORT, COPYRIGHT = "1907", "893", "4505", "529"
ACT = lexrubric.read(ROOT / "examples" / "act.txt")
RIGHT = tuple(concept.id for concept in lexrubric.suggest(ACT))


def ids(concepts):
    return [concept.id for concept in concepts]


def indexed(*labels, id="act"):
    return replace(ACT, id=id, labels=labels)


def test_sound_indexing_has_no_findings():
    assert audit(indexed(*RIGHT)) == Audit((), (), (), 0)


def test_a_wrong_concept_is_doubted_and_a_lacking_one_is_missing_with_its_evidence():
    found = audit(indexed(*(id for id in RIGHT if id != HONEY), "air transport"))

    assert (ids(found.missing), ids(found.doubtful)) == ([HONEY], [AIR_TRANSPORT])
    assert "honey" in found.missing[0].evidence[0].text.lower()
    assert found.concern > 1
    assert audit(indexed(LABELLING), exclude=[HONEY], threshold=0.9).missing == ()


def test_two_wrong_concepts_do_not_hide_each_other():
    assert set(ids(audit(indexed(*RIGHT, AIR_TRANSPORT, COPYRIGHT)).doubtful)) == {AIR_TRANSPORT, COPYRIGHT}


def test_a_retired_concept_comes_with_its_replacement_which_is_not_missing():
    shipped = lexrubric.open_thesaurus()
    old = replace(shipped.concepts[HONEY], id="old", labels={"en": "mead base"}, deprecated=True, replaced_by=[HONEY])
    thesaurus = replace(shipped, version="with a retired concept", concepts={**shipped.concepts, "old": old})
    found = audit(indexed(LABELLING, "old"), thesaurus=thesaurus)

    assert [(one.label, ids(one.replaced_by)) for one in found.retired] == [("mead base", [HONEY])]
    assert HONEY not in ids(found.missing) and not found.doubtful


def test_a_label_outside_the_thesaurus_is_doubtful_and_a_wholly_foreign_record_fails():
    assert ids(audit(indexed(*RIGHT, "hunny")).doubtful) == ["hunny"]
    with pytest.raises(LexrubricError, match="none of its labels"):
        audit(indexed("hunny"))


def test_the_worst_come_first_and_failures_last():
    catalogue = [indexed("hunny", id="failed"), indexed(*RIGHT, id="sound"), indexed(AIR_TRANSPORT, id="bad")]
    catalogue.append(indexed(id="unindexed"))
    names = [getattr(one, "document", one).id for one in audit_all(catalogue, jobs=1)]
    assert names == ["bad", "unindexed", "sound", "failed"]


def test_the_command_writes_a_table_and_fills_the_queue(tmp_path):
    records = [{"id": "sound", "labels": RIGHT}, {"id": "bad", "labels": [LABELLING, AIR_TRANSPORT, "hunny"]}]
    corpus = write_corpus(tmp_path / "c.jsonl", [{"title": ACT.title, "text": ACT.text, **one} for one in records])
    done = run_cli("audit", corpus, "--format", "csv", "--queue", "Audit", "--data", tmp_path / "data", "--jobs", 1)
    rows = [(row["id"], row["finding"], row["concept_id"]) for row in csv.DictReader(io.StringIO(done.stdout[1:]))]
    assert {("bad", "missing", HONEY), ("bad", "doubtful", AIR_TRANSPORT)} <= set(rows[:-1]) and rows[-1][0] == "sound"

    review = Review(tmp_path / "data", Indexer())
    with closing(review.store):
        (key,) = review.queue.keys(View("Audit"))
        sheet = {row.id: (row.finding, row.verdict) for row in review.sheet(review.store.case(key)).rows}
        assert [sheet[id] for id in (LABELLING, HONEY, AIR_TRANSPORT)] == [
            (None, "accepted"),
            ("missing", None),
            ("doubtful", None),
        ]
        assert "hunny" in review.store.document(key).notes[0]
        assert review.add_audited(list(audit_all(corpus, jobs=1)), "Again") == 0  # it is begun
        assert review.queue.accept_surest(None, 0, "head") == 0


def test_the_habits_of_a_catalogue_are_not_its_mistakes():
    """This library never uses "honey", and files food labels under copyright too."""
    habit = (*(id for id in RIGHT if id != HONEY), COPYRIGHT)
    alone = audit(indexed(*habit))
    together = [one.audit for one in audit_all([indexed(*habit, id=str(number)) for number in range(6)], jobs=1)]

    assert (ids(alone.missing), ids(alone.doubtful)) == ([HONEY], [COPYRIGHT])
    assert together == [Audit((), (), (), 0)] * 6

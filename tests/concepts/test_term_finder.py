from dataclasses import replace

import lexrubric
from lexrubric.concepts import term_finder
from lexrubric.thesaurus.store import thesaurus_folder


def test_a_large_vocabulary_is_prepared_once_and_again_when_it_changes(monkeypatch, tmp_path, toy_thesaurus):
    monkeypatch.setenv("LEXRUBRIC_DATA", str(tmp_path))
    monkeypatch.setattr(term_finder, "_WORTH_KEEPING", 1)
    prepare, vocabulary = term_finder.term_finder.__wrapped__, lexrubric.open_thesaurus(toy_thesaurus)
    first = prepare(vocabulary)
    (manifest,) = thesaurus_folder().glob("*/manifest.json")
    saved = manifest.stat().st_mtime_ns

    assert prepare(vocabulary).stored.name == first.stored.name
    assert manifest.stat().st_mtime_ns == saved

    renamed = replace(vocabulary.concepts["6"], labels={"en": "sabbatical year"})
    changed = prepare(replace(vocabulary, concepts={**vocabulary.concepts, "6": renamed}))
    best = changed.rank([lexrubric.Document("Everyone may take a sabbatical year.", lang="en")]).concepts[0, 0]
    assert changed.stored.manifest["concepts"][best] == "6"

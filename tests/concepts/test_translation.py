import random

from lexrubric import Document
from lexrubric.concepts.training.terms import LanguageAids, train_lexicon
from lexrubric.thesaurus import Concept

DUTCH = {
    "haven": "harbour",
    "schip": "ship",
    "lading": "cargo",
    "kapitein": "captain",
    "anker": "anchor",
    "kade": "quay",
}


def meanings(lexicon, text, lang):
    return lexicon.read([text], lang)[1].meanings.tolist()


def test_words_are_learned_from_acts_in_two_languages():
    rng, documents = random.Random(0), []
    for number in range(30):
        lines = [rng.sample(sorted(DUTCH), 3) for _ in range(5)]
        for lang, say in (("nl", str), ("en", DUTCH.get)):
            text = "\n".join(f"({row}) {' '.join(map(say, line))}." for row, line in enumerate(lines, 1))
            documents.append(Document(text, id=str(number), lang=lang))
    lexicon = train_lexicon([], ["en", "nl"], documents, 1)

    assert meanings(lexicon, " ".join(DUTCH), "nl") == meanings(lexicon, " ".join(DUTCH.values()), "en")


def test_endings_and_compounds_are_seen_through():
    concepts = [Concept(en, en, {"nl": nl, "en": en}) for nl, en in DUTCH.items()]
    lexicon = train_lexicon(concepts, ["en", "nl"], [], 1)

    assert meanings(lexicon, "ladingen", "nl") == meanings(lexicon, "cargo", "en")
    assert meanings(lexicon, "havenkapitein", "nl")[:2] == meanings(lexicon, "harbour captain", "en")
    assert meanings(lexicon, "blokkade", "nl") != meanings(lexicon, "quay", "en")
    assert len(meanings(lexicon, "blokkade", "nl")) == 1


def test_a_compound_that_ends_in_a_kind_of_act_is_read_by_its_first_part():
    concepts = [Concept(en, en, {"de": de, "en": en}) for de, en in {"Waffe": "weapon", "Bau": "building"}.items()]
    lexicon = train_lexicon(concepts, ["en", "de"], [], 1, {"de": LanguageAids(glossary={"-gesetzes": None})})

    assert meanings(lexicon, "Waffengesetzes Baugesetzes", "de") == meanings(lexicon, "weapon building", "en")


def test_a_glossary_can_silence_one_spelling_and_keep_the_term_of_the_same_stem():
    concepts = [Concept("wool", "wool", {"de": "Wolle", "en": "wool"})]
    plain, corrected = (
        train_lexicon(concepts, ["en", "de"], [], 1, {"de": LanguageAids(glossary=glossary)})
        for glossary in ({}, {"=wollen": None})
    )
    wool = meanings(plain, "wool", "en")

    assert meanings(plain, "wollen", "de") == wool
    assert meanings(corrected, "wollen", "de") != wool
    assert meanings(corrected, "Wolle", "de") == wool
    assert corrected.read(["wollen"], "de")[1].weights.max() < 0.3


def test_a_root_that_leaves_much_of_a_word_unexplained_counts_little():
    concepts = [Concept(en, en, {"de": de, "en": en}) for de, en in {"Kreuz": "cross", "Fahne": "flag"}.items()]
    lexicon = train_lexicon(concepts, ["en", "de"], [], 1)
    compound, derived = (lexicon.read([word], "de")[1].weights[0] for word in ("Kreuzfahne", "Kreuzungen"))

    assert derived <= compound / 2

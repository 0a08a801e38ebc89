import json
import tomllib
from pathlib import Path

import numpy as np
import pytest

from lexrubric.errors import ModelError
from lexrubric.text.analyzer import VERSION_1, Analyzer
from lexrubric.text.folding import folded
from lexrubric.text.languages import KNOWN_LANGUAGES, OFFICIAL_LANGUAGES
from lexrubric.text.letters import spell

SENTENCES = tomllib.loads((Path(__file__).parent / "sentences.toml").read_text(encoding="utf-8"))


def words(text, lang, analyzer=None):
    return (analyzer or Analyzer.current()).tokenize([text], lang).words.tolist()


def stored(analyzer):
    return Analyzer.from_settings(json.loads(json.dumps(analyzer.to_settings())))


@pytest.mark.parametrize("lang", OFFICIAL_LANGUAGES)
def test_golden_hashes(lang):
    sentence = SENTENCES[lang]
    for analyzer, name in ((Analyzer.from_settings(None), "version_1"), (stored(Analyzer.current()), "current")):
        assert " ".join(f"{word:08x}" for word in words(sentence["text"], lang, analyzer)) == sentence[name]


def test_settings_give_back_the_same_analyzer():
    assert stored(VERSION_1) == VERSION_1
    assert stored(Analyzer.current()) == Analyzer.current() != VERSION_1


def test_a_stored_analyzer_follows_its_own_rules_and_not_the_language_files():
    settings = Analyzer.current().to_settings()
    settings["languages"]["en"]["endings"] = [[3, "ing"]]
    assert words("fishing nets", "en", Analyzer.from_settings(settings)) == words("fish nets", None)


@pytest.mark.parametrize("change", [{"splits_compounds": True}, {"languages": 3}, {"other_languages": {}}])
def test_settings_that_are_not_understood_are_refused(change):
    with pytest.raises(ModelError, match="newer lexrubric"):
        Analyzer.from_settings(Analyzer.current().to_settings() | change)


@pytest.mark.parametrize(
    ("lang", "forms"),
    [
        ("bg", "закон закона законът законите"),
        ("ca", "contracte contractes"),
        ("cs", "smlouva smlouvy smlouvou smlouvách"),
        ("da", "aftale aftalen aftaler aftalerne"),
        ("de", "Vertrag Verträge Vertrages Verträgen"),
        ("de", "Großhandel Grosshandel GROẞHANDEL"),
        ("el", "σύμβαση σύμβασης συμβάσεις συμβάσεων"),
        ("en", "fish ﬁsh"),
        ("en", "offices oﬃces office"),
        ("en", "staff staﬀ staﬀs"),
        ("es", "contrato contratos"),
        ("es", "ley leyes"),
        ("et", "leping lepingu lepingud lepingute"),
        ("fi", "sopimus sopimuksen sopimuksessa"),
        ("fr", "tribunal tribunaux"),
        ("fr", "œuvre oeuvres"),
        ("fr", "loi lois"),
        ("ga", "seirbhís seirbhísí seirbhíse"),
        ("hr", "ugovor ugovora ugovorima"),
        ("hu", "szerződés szerződések szerződésben"),
        ("it", "banca banche"),
        ("lt", "sutartis sutartys sutartimis"),
        ("lv", "līgums līguma līgumiem"),
        ("mt", "kuntratt kuntratti"),
        ("nl", "wet wetten"),
        ("pl", "ustawa ustawy ustawach"),
        ("pt", "obrigação obrigações"),
        ("ro", "contract contractul contractelor"),
        ("sk", "zmluva zmluvy zmluvách"),
        ("sl", "pogodba pogodbe pogodbah"),
        ("sv", "avtal avtalet avtalen"),
    ],
)
def test_the_forms_of_a_word_hash_alike(lang, forms):
    hashes = words(forms, lang)
    assert len(hashes) == len(forms.split())
    assert len(set(hashes)) == 1


@pytest.mark.parametrize(("lang", "pair"), [("fr", "cours cour"), ("fr", "fonds fond"), ("en", "wills will")])
def test_an_ending_in_looks_only_stays(lang, pair):
    assert len(set(words(pair, lang))) == 2
    assert len(set(words(pair, lang, VERSION_1))) == 1


def test_each_text_of_a_batch_is_read_in_its_own_language():
    texts, languages = ["the cours", "", "les cours", "die Verträge", "the cours"], ["en", "it", "fr", "de", "tr"]
    analyzer = Analyzer.current()
    tokens = analyzer.tokenize(texts, languages)
    assert tokens.words.tolist() == [word for pair in zip(texts, languages, strict=True) for word in words(*pair)]
    assert analyzer.is_function_word(tokens, languages).tolist() == [True, False] * 3 + [False, False]


@pytest.mark.parametrize("lang", KNOWN_LANGUAGES)
def test_function_words_lose_no_ending(lang):
    listed = Analyzer.current().rules(lang).function_words
    assert len(listed.split()) > 40
    assert sorted(words(listed, None)) == Analyzer.current().function_words(lang).tolist()


def test_tokens_are_spelled_as_strings_are_folded():
    text, letters = "ŁódźﬂußŒĲΆς", np.zeros(20, np.int64)
    tokens = Analyzer.current().tokenize([text], None)
    length = spell(tokens.codes, 0, len(text), tokens.full_folding, letters)
    assert "".join(map(chr, letters[:length])) == folded(text) == "lodzflussoeijασ"


def test_raised_digits_are_no_part_of_a_word():
    assert words("honey² 12¹", "en") == words("honey 12", "en")

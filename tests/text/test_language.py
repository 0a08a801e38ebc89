import tomllib
import unicodedata
from pathlib import Path

import pytest

from lexrubric.document import Document
from lexrubric.errors import InputError, UsageError
from lexrubric.text.language import checked_language, detect_language, language_shares, with_language
from lexrubric.text.language_codes import language_code, language_name
from lexrubric.text.language_scores import table_languages

OFFICIAL = {
    lang: entry["text"]
    for lang, entry in tomllib.loads((Path(__file__).parent / "sentences.toml").read_text(encoding="utf-8")).items()
}
OTHERS = {
    "no": "Loven gjelder også for avtaler som er inngått utenfor faste forretningslokaler, og kan ikke fravikes til "
    "skade for forbrukeren uten at departementet har gitt forskrift om dette",
    "he": "חוק הגנת הצרכן חל על כל עסקה שנעשתה בין עוסק לבין צרכן",
    "ru": "Настоящий закон регулирует отношения, возникающие между потребителями и продавцами",
    "uk": "Цей закон регулює відносини між споживачами товарів та їхніми виробниками",
    "sr": "Овим законом уређују се права потрошача и начини њихове заштите",
    "mk": "Со овој закон се уредува заштитата на потрошувачите и условите за нивните права",
    "is": "Lög þessi gilda um samninga sem neytendur gera við seljendur vöru og þjónustu",
    "tr": "Bu kanun tüketicinin korunmasına ilişkin her türlü işlemi ve uygulamayı kapsar",
    "cy": "Mae'r Ddeddf hon yn gymwys i gontractau rhwng masnachwyr a defnyddwyr yng Nghymru",
    "ca": "Aquesta llei té per objecte garantir la defensa dels drets de les persones consumidores",
    "zh": "为保护消费者的合法权益和维护社会经济秩序制定本法",
}


@pytest.mark.parametrize(("lang", "sentence"), (OFFICIAL | OTHERS).items(), ids=list(OFFICIAL | OTHERS))
def test_a_sentence_tells_its_language_however_it_is_written(lang, sentence):
    forms = [sentence, unicodedata.normalize("NFD", sentence), f"12.3 \x00\ud800 {sentence} " * 40]
    assert {detect_language(form) for form in (*forms, sentence.upper() if lang != "tr" else sentence)} == {lang}


@pytest.mark.parametrize("text", ["", " \n", "2016/679 12.50 " * 200, "tax", "GDPR", "\u0301\u0323" * 50_000])
def test_too_little_tells_none(text):
    assert detect_language(text) is None


def test_a_cover_page_in_another_language_does_not_decide():
    assert detect_language(f"{OFFICIAL['en']}. " * 3 + f"{OFFICIAL['fi']}. " * 60) == "fi"


@pytest.mark.parametrize(("candidate", "lang"), [("nb", "no"), ("no", "no"), ("nb-NO", "no"), ("he", "he")])
def test_shares_are_keyed_by_the_candidates_as_given(candidate, lang):
    assert language_shares(OTHERS[lang], ["da", candidate]) == {candidate: 1, "da": 0, None: 0}


def test_shares_follow_the_passages():
    shares = language_shares(f"{OFFICIAL['de']}. " * 30 + f"{OFFICIAL['fr']}. " * 10, ["en", "de"])
    assert list(shares) == ["de", None, "en"]
    assert shares == pytest.approx({"de": 0.75, None: 0.25, "en": 0}, abs=0.05)


def test_shares_of_a_language_that_cannot_be_detected_are_refused():
    with pytest.raises(UsageError, match="'xx' is not a language"):
        language_shares("honey", ["xx"])


def test_every_detected_language_has_a_name_that_leads_back_to_it():
    assert all(language_code(language_name(lang)) == lang != language_name(lang) for lang in table_languages())


def test_a_language_that_is_not_taken_is_named():
    with pytest.raises(InputError, match=r"in Hebrew \(he\)") as refusal:
        with_language(Document(OTHERS["he"]), ["en", "fr"])
    assert refusal.value.code == "unsupported-language"
    with pytest.raises(UsageError, match="EUR-Lex takes only en, fr, not Norwegian"):
        checked_language("NO", ["fr", "en"], "EUR-Lex")

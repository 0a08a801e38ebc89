"""The shipped model, as a user meets it."""

import unicodedata

import pytest
from support import ROOT, json_lines, run_cli, write_corpus

import lexrubric
from lexrubric import Document, Failure
from lexrubric.errors import InputError, UsageError
from lexrubric.models import SHIPPED

ACT = ROOT / "examples" / "act.txt"
HONEY, LABELLING, DATA_PROTECTION, PERSONAL_DATA = "1907", "893", "5181", "5595"

ON_PERSONAL_DATA = {
    "bg": "Настоящият закон урежда защитата на данните на физическите лица при обработването на лични данни.",
    "cs": "Tento zákon upravuje ochranu údajů fyzických osob a stanoví, jak se zpracovávají osobní údaje.",
    "da": "Denne lov fastsætter regler om databeskyttelse for borgerne ved behandling af personlige oplysninger.",
    "de": "Dieses Gesetz regelt den Datenschutz bei der Verarbeitung personenbezogener Daten durch die Behörden.",
    "el": "Ο παρών νόμος ρυθμίζει την προστασία δεδομένων των φυσικών προσώπων και τα προσωπικά δεδομένα τους.",
    "en": "This Act lays down the rules on data protection that apply to the processing of personal data.",
    "es": "La presente ley regula la protección de datos de las personas en el tratamiento de sus datos personales.",
    "et": "Käesolev seadus reguleerib andmekaitset ning sätestab, kuidas kodanike isikuandmeid töödeldakse.",
    "fi": "Tässä laissa säädetään tietosuojasta ja siitä, miten kansalaisten henkilötietoja käsitellään.",
    "fr": "La présente loi fixe les règles de protection des données et le traitement des données personnelles.",
    "ga": "Leagann an tAcht seo síos na rialacha maidir le cosaint sonraí agus le próiseáil sonraí pearsanta.",
    "hr": "Ovim se Zakonom uređuje zaštita podataka pojedinaca te način na koji se obrađuju njihovi osobni podatci.",
    "hu": "Ez a törvény az adatvédelem szabályait állapítja meg a polgárok személyes adatainak kezelésére.",
    "it": "La presente legge disciplina la protezione dei dati delle persone nel trattamento dei loro dati personali.",
    "lt": "Šis įstatymas nustato duomenų apsaugos taisykles, taikomas tvarkant fizinių asmenų asmens duomenis.",
    "lv": "Šis likums nosaka datu aizsardzības noteikumus, ko piemēro, apstrādājot fizisko personu personas datus.",
    "mt": "Dan l-Att jistabbilixxi r-regoli dwar il-protezzjoni tad-data fl-ipproċessar ta' data personali.",
    "nl": "Deze wet stelt regels voor de gegevensbescherming bij de verwerking van persoonlijke gegevens van burgers.",
    "pl": "Niniejsza ustawa określa zasady ochrony danych osób fizycznych oraz to, jak przetwarza się dane osobowe.",
    "pt": "A presente lei estabelece as regras de proteção de dados aplicáveis ao tratamento de dados pessoais.",
    "ro": "Prezenta lege stabilește normele privind protecția datelor la prelucrarea datelor personale.",
    "sk": "Tento zákon upravuje ochranu údajov fyzických osôb a ustanovuje, ako sa spracúvajú ich osobné údaje.",
    "sl": "Ta zakon ureja varstvo podatkov posameznikov in določa, kako se obdelujejo njihovi osebni podatki.",
    "sv": "Denna lag innehåller bestämmelser om dataskydd vid behandling av fysiska personers personuppgifter.",
}


def ids(document, **options):
    return [concept.id for concept in lexrubric.suggest(document, **options)]


def test_the_main_job():
    done = run_cli("suggest", ACT, "--format", "jsonl")
    (line,) = json_lines(done.stdout)
    (read,) = json_lines(run_cli("read", ACT, "--format", "jsonl").stdout)

    assert done.returncode == 0
    assert (line["lang"], line["title"]) == ("en", "Regulation on the sale and labelling of honey")
    assert line["model"].startswith("concepts-")
    assert line["thesaurus"].startswith("EuroVoc")
    assert {HONEY, LABELLING} <= {concept["id"] for concept in line["concepts"]}
    for concept in line["concepts"]:
        assert concept["uri"] == f"http://eurovoc.europa.eu/{concept['id']}"
        assert 1 <= len(concept["evidence"]) <= 3
        assert all(read[e["field"]][e["start"] : e["end"]] == e["text"] for e in concept["evidence"])


@pytest.mark.parametrize("lang", ON_PERSONAL_DATA)
def test_every_official_language_is_detected_and_understood(lang):
    (result,) = lexrubric.suggest_all(Document(ON_PERSONAL_DATA[lang]), limit=3)
    assert result.document.lang == lang
    assert {DATA_PROTECTION, PERSONAL_DATA} & {concept.id for concept in result.concepts}


def test_a_document_gets_the_same_concepts_alone_and_among_others():
    documents = [Document(text) for text in ON_PERSONAL_DATA.values()] + [Document(""), lexrubric.read(ACT)]
    for document, result in zip(documents, lexrubric.suggest_all(documents, limit=3), strict=True):
        alone = lexrubric.suggest(document, limit=3)
        assert [(c.id, c.evidence) for c in alone] == [(c.id, c.evidence) for c in result.concepts]
        assert [c.score for c in alone] == pytest.approx([c.score for c in result.concepts], abs=2e-4)


def test_the_end_of_a_long_document_counts():
    opening = "This Regulation shall be binding in its entirety and directly applicable in all Member States.\n" * 3000
    (honey,) = [c for c in lexrubric.suggest(Document(opening + ACT.read_text() * 20), threshold=0) if c.id == HONEY]
    assert honey.evidence[0].start >= len(opening)


def test_accents_in_either_form_and_capitals_change_nothing():
    text = ON_PERSONAL_DATA["fr"]
    expected = ids(Document(text), limit=2)
    assert ids(Document(unicodedata.normalize("NFD", text)), limit=2) == expected
    assert ids(Document(text.upper()), limit=2) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Hello, how are you today? I hope that you are well. See you soon!",
        "asdf qwer zxcv uiop hjkl",
        "1 2 3 4 5 6 7 8 9 10",
        "This Regulation shall enter into force on the day following that of its publication.",
        "the of and to in the of and to in",
        "...",
    ],
)
def test_text_with_no_subject_gets_no_concepts(text):
    assert ids(text) == []


def test_a_concept_newer_than_every_training_act_is_assigned():
    title = "Regulation (EU) 2021/1 amending Regulation (EC) No 851/2004 as regards the coronavirus disease"
    text = "Under Decision No 1082/2013/EU, Member States shall report each case of coronavirus disease to the Centre."
    assert "coronavirus disease" in [concept.label for concept in lexrubric.suggest(Document(text, title))]


def test_limit_and_threshold():
    act = lexrubric.read(ACT)
    scores = [concept.score for concept in lexrubric.suggest(act, limit=10, threshold=0)]
    assert len(scores) == 10
    assert scores == sorted(scores, reverse=True)
    assert [concept.score for concept in lexrubric.suggest(act, threshold=scores[3])] == scores[:4]


def test_levels_and_filters():
    act = lexrubric.read(ACT)
    assert "2031" in ids(act, level="microthesaurus")
    assert "20" in ids(act, level="domain")
    assert HONEY not in ids(act, exclude=["honey"])
    assert LABELLING not in ids(act, exclude=["microthesaurus:2031"])
    assert ids(act, include=["domain:agri-foodstuffs"], limit=1) == [HONEY]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"include": ["10"]}, "concept:10 or domain:10"),
        ({"exclude": ["no such thing"]}, "is no concept"),
        ({"label_lang": "fr"}, "thesaurus update"),
        ({"lang": "ja"}, "not Japanese"),
        ({"level": "chapter"}, "no level"),
    ],
)
def test_a_wrong_option_says_what_to_do(options, message):
    with pytest.raises(UsageError, match=message):
        lexrubric.suggest("Honey shall be labelled.", **options)


def test_another_language_is_refused_by_name_and_the_batch_goes_on(tmp_path):
    turkish = "Bu Kanunun amacı, kişisel verilerin işlenmesinde kişilerin temel hak ve özgürlüklerini korumaktır."
    with pytest.raises(InputError, match="Turkish"):
        lexrubric.suggest(turkish)
    corpus = write_corpus(tmp_path / "a.jsonl", [{"id": "a", "text": turkish}, {"id": "b", "text": ACT.read_text()}])
    refused, done = lexrubric.suggest_all(corpus)
    assert isinstance(refused, Failure)
    assert "line 1" in str(refused)
    assert done.concepts


def test_a_title_too_short_to_tell_its_language_says_so():
    (result,) = lexrubric.suggest_all(Document("Euro 2020"))
    assert "too short to tell its language" in result.document.notes[0]


def test_the_shipped_models_keep_to_their_size():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*") if file.is_file()) < 60_000_000

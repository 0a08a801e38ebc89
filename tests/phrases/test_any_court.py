"""Courts and languages that the shipped model was not trained on, and floors under its accuracy."""

import tomllib
from pathlib import Path

import pytest
from support import SHARED, needs_shared

from benchmarks.areas import accuracy, reporters_area
from lexrubric import Document, catchphrases, headnote, read, read_all
from lexrubric.api.catchphrase_training import evaluate_catchphrases
from lexrubric.models import SHIPPED, load
from lexrubric.phrases.areas import find_areas
from lexrubric.phrases.glossary.source import parse
from lexrubric.phrases.language_data import glossary_source
from lexrubric.text.languages import OFFICIAL_LANGUAGES


def fixture(name):
    return tomllib.loads((Path(__file__).parent / "fixtures" / f"{name}.toml").read_text(encoding="utf-8"))


WRITTEN, DISMISSALS = fixture("judgments"), fixture("languages")
JUDGMENTS = {
    name: Document(one["text"], id=name, lang=one["lang"], catchphrases=tuple(one["catchphrases"]))
    for name, one in WRITTEN.items()
}


def phrases(document, **options):
    return [found.phrase for found in catchphrases(document, **options)]


def test_the_ranking_of_model_written_judgments_keeps_its_floor():
    assert evaluate_catchphrases(list(JUDGMENTS.values())).measures["map"] > 0.6


@pytest.mark.parametrize("name", WRITTEN)
def test_the_area_is_among_the_best_two_and_has_a_passage(name):
    (areas,) = find_areas([JUDGMENTS[name]])

    assert WRITTEN[name]["area"] in [area.id for area in areas[:2]]
    assert all(JUDGMENTS[name].text[one.start : one.end] == one.text for area in areas for one in area.evidence)
    assert areas[0].evidence[0].marks


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("migration", {"migration", "protection visa", "Migration Act 1958"}, {"true copy", "counsel", "police"}),
        ("veterans", {"veterans' entitlements", "reasonable hypothesis"}, {"death", "teacher", "husband", "claim"}),
        ("dismissal", {"unfair dismissal", "Employment Rights Act 1996"}, {"parcel", "van", "claimant"}),
        ("licenciement", {"licenciement", "faute grave"}, {"audience publique", "cour d'appel", "palettes"}),
    ],
)
def test_a_list_gives_the_law_and_not_the_facts(name, wanted, unwanted):
    listed = set(phrases(JUDGMENTS[name]))

    assert wanted <= listed
    assert not (unwanted | {"evidence"}) & listed


def test_the_closing_certificate_and_counsel_are_not_even_ranked():
    ranked = " ".join(phrases(JUDGMENTS["migration"], raw=True, limit=1000))

    assert "village" in ranked
    assert "true copy" not in ranked and "Solicitor" not in ranked


@pytest.mark.parametrize("certified", [True, False])
def test_a_publishers_footer_is_no_subject(certified):
    text = JUDGMENTS["migration"].text if certified else JUDGMENTS["migration"].text.partition("I certify")[0]
    footer = "\nAustLII: Copyright Policy | Disclaimers | Privacy Policy | Feedback"

    assert phrases(text + footer, raw=True) == phrases(text, raw=True)


def test_a_heading_is_worded_as_the_reporters_of_that_country_word_it():
    assert phrases(JUDGMENTS["delict"]).count("delict") == 1
    assert "corporations" in phrases(JUDGMENTS["statutory-demand"])
    assert "Charter of Rights" in phrases(JUDGMENTS["search"])


def test_the_raw_ranking_follows_the_french_reports_and_the_edited_list_still_names_the_area():
    raw, edited = phrases(JUDGMENTS["licenciement"], raw=True), phrases(JUDGMENTS["licenciement"])

    assert raw[0] == "CONTRAT DE TRAVAIL, RUPTURE" and "Portée" in raw[:10]
    assert "droit du travail" not in [phrase.casefold() for phrase in raw[:10]]
    assert {"droit du travail", "contrat de travail, rupture"} <= set(edited) and "portée" not in edited


def test_a_heading_that_goes_with_a_subject_does_not_point_to_its_area():
    source = parse("[tax] Tax\n= tax\n- penalty: surcharge\n> extension of time: out of time")

    assert {cue.wording for cue in source.section_cues[-1]} == {"tax", "penalty", "surcharge"}


def test_a_german_adjective_is_given_in_its_dictionary_form():
    text = DISMISSALS["de"][1] + " Es geht um die Folgen der mehrfachen Verspätung." * 4

    assert "mehrfache Verspätung" in phrases(Document(text, lang="de"), limit=30)


def test_a_title_with_a_comma_is_never_cut_short():
    text = JUDGMENTS["dismissal"].text + " The Roads, Bridges and Ferries Act 1990 applies to the van." * 9

    assert "Bridges and Ferries Act 1990" not in phrases(text)


def test_a_title_is_not_cut_off_before_its_subject():
    text = JUDGMENTS["dismissal"].text + " The European Convention on Human Rights protects the van." * 9

    assert "European Convention" not in phrases(text)


def test_a_directive_is_named_once_and_no_provision_stands_alone():
    ruling = (
        "1 This request for a preliminary ruling concerns the interpretation of Article 6(1) of Council Directive "
        "2031/14/EU on the keeping of bees. The referring court asks whether Article 6(1) of Directive 2031/14 "
        "precludes national legislation such as that at issue in the main proceedings. "
    )
    listed = phrases(ruling + "The Member States must apply Article 6(1) of Directive 2031/14 to every hive. " * 6)

    assert sum("Directive 2031/14" in phrase for phrase in listed) == 1
    assert not {"Article 6(1)", "Council Directive"} & set(listed)


def test_phrases_that_read_alike_are_listed_once():
    added = " The time-sheet is false. The timesheet was lost. A safe ladder inspection is a safe ladder check." * 5
    listed = phrases(JUDGMENTS["dismissal"].text + added, limit=100)

    assert len({"time-sheet", "timesheet"} & set(listed)) == 1
    assert sum("ladder" in phrase for phrase in listed) == 1


def test_a_headnote_does_not_repeat_its_area_in_other_words():
    judgment = JUDGMENTS["migration"]

    assert "migration" in phrases(judgment)
    assert "migration" not in [one.phrase for one in headnote(judgment).catchphrases]


def test_legislation_gets_no_stock_heading_of_a_court():
    act = read(Path(__file__).parents[2] / "examples" / "act.txt")

    assert "reference for a preliminary ruling" not in phrases(act)


def test_a_list_is_cut_short_rather_than_filled_with_stray_facts():
    listed = phrases(JUDGMENTS["veterans"])

    assert 5 <= len(listed) < 10
    assert phrases(JUDGMENTS["veterans"], limit=100)[: len(listed)] == listed


@pytest.mark.parametrize("lang", sorted(set(OFFICIAL_LANGUAGES) - {"en"}))
def test_every_official_language_has_catchphrases_and_areas(lang):
    issue, text = DISMISSALS[lang]
    document = Document(text, lang=lang)

    assert issue.casefold() in [phrase.casefold() for phrase in phrases(document)]
    assert [area.id for area in find_areas([document])[0]][:1] == ["employment"]


def test_a_finnish_phrase_is_given_in_its_dictionary_form():
    text = DISMISSALS["fi"][1] + " Kysymys on myös kalustokorvauksen määrästä. Kalustokorvauksesta ei ole sovittu." * 3

    assert "kalustokorvaus" in phrases(Document(text, lang="fi"))


@pytest.mark.parametrize("lang", OFFICIAL_LANGUAGES)
def test_the_shipped_glossary_is_the_one_in_the_source_and_names_its_areas(lang):
    source = parse(glossary_source(lang))

    assert set(source.section_areas) - {""} == set(source.labels) <= set(parse(glossary_source("en")).labels)
    assert load(SHIPPED / "catchphrases").arrays[f"{lang}.glossary"].tobytes().decode() == glossary_source(lang)


@needs_shared
@pytest.mark.parametrize(
    ("corpus", "floor"),
    [
        ("irled/test", 0.43),
        ("cjeu/test", 0.35),
        ("singapore/test.en", 0.56),
        ("cjeu/test.it", 0.3),
        ("finland/test.fi", 0.37),
        ("switzerland/test.fr", 0.045),
        ("switzerland/test.de", 0.04),
    ],
)
def test_the_shipped_model_keeps_its_accuracy(corpus, floor):
    report = evaluate_catchphrases(SHARED / "data" / f"{corpus}.jsonl.xz")

    assert report.measures["map"] >= floor and not report.seen_in_training


@needs_shared
def test_a_directive_that_always_follows_the_word_council_is_named_in_full():
    rulings = {one.id: one for one in read_all(SHARED / "data" / "cjeu" / "test.jsonl.xz")}

    assert "Directive 93/42/EEC" in phrases(rulings["ECLI:EU:C:2017:947"])[:3]


@needs_shared
def test_the_areas_of_law_keep_their_accuracy():
    assert accuracy(read_all(SHARED / "data" / "singapore" / "test.en.jsonl.xz"), reporters_area)["best two"] >= 0.85

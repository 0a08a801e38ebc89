"""The citation graph, names, other languages, and reading a case."""

from dataclasses import replace

import pytest
from support import json_lines, run_cli

from lexrubric import Document, LexrubricError, index, open_index, remove_from_index, show, similar

FILLER = "The parties were heard at length, and their written arguments were read with care by all of us. " * 17
LEADING = Document(
    "A maker owes a duty of care to the ultimate consumer of goods that cannot be inspected.",
    "Ashdown v Birchall Mills Ltd",
    "leading",
    date="1950-05-01",
    court="House of Lords",
    citation="[1950] AC 10",
)
BY_CITATION = Document(
    f"A snail was found in a bottle of lemonade. {FILLER} The rule in Ashdown v Birchall [1950] AC 10 applies.",
    "Cedar v Drinks Ltd",
    "snail",
    date="1990-01-01",
    court="Court of Appeal",
)
BY_NAME = Document(
    f"A beetle was found in a bottle of lemonade. {FILLER} See Ashdown v Birchall Mills and Oak v Pine [1960] 1 QB 2.",
    "Elm v Fizz Ltd",
    "beetle",
    date="2001-01-01",
    court="Court of Appeal",
)
OTHER = Document(
    "A tenant who holds over must pay mesne profits to the landlord.", "Fir v Gorse", "tenant", date="1980"
)
FACTS = "My client found a wasp in a bottle of lemonade."


@pytest.fixture
def linked(tmp_path):
    index([BY_CITATION, BY_NAME, OTHER], tmp_path, text_only=True)
    index(LEADING, tmp_path, text_only=True)  # after those that cite it
    return open_index(tmp_path)


def test_the_best_matches_lead_to_the_case_that_they_cite(linked):
    assert {match.id: match.cited_by for match in similar(FACTS, linked)} == {"snail": 0, "beetle": 0, "leading": 2}


@pytest.mark.parametrize("query", ["[1950] A.C. 10", "Ashdown v Birchall", "ashdown v. birchall mills", "Ashdown"])
def test_a_case_is_found_by_its_name_or_citation(linked, query):
    assert (similar(query, linked)[0].id, similar(query, linked)[0].score) == ("leading", 1)
    assert show(query, linked).document.id == "leading"


def test_a_case_is_shown_with_its_links_and_the_passage_that_answers(linked):
    shown = show("beetle", linked, query=FACTS)

    assert [(case.id, case.citations) for case in shown.links.cites] == [("leading", ()), (None, ("[1960] 1 QB 2",))]
    assert shown.links.passage.text == "A beetle was found in a bottle of lemonade."
    assert [case.id for case in show("leading", linked).links.cited_by] == ["beetle", "snail"]
    with pytest.raises(LexrubricError, match="no case with that id"):
        show("nothing", linked)


def test_a_name_that_two_cases_have_or_a_later_case_is_not_linked(linked):
    index(replace(LEADING, id="namesake", citation=None, date="1970"), linked.folder, text_only=True)
    assert [case.id for case in show("leading", linked).links.cited_by] == ["snail"]
    index(replace(LEADING, id="namesake", citation=None, date="2010"), linked.folder, text_only=True)
    assert [case.id for case in show("leading", linked).links.cited_by] == ["beetle", "snail"]
    remove_from_index("leading", linked)
    assert [case.id for case in show("snail", linked).links.cites] == [None]


def test_narrowing_by_court(linked):
    assert [match.id for match in similar(FACTS, linked, courts="house of lords")] == ["leading"]
    with pytest.raises(LexrubricError, match="Its courts include: Court of Appeal; House of Lords"):
        similar(FACTS, linked, courts="High Court")


def test_a_query_on_another_subject_gets_no_match_unless_a_number_is_asked_for(linked):
    recipe = (
        "Whisk the eggs with sugar and flour, pour the batter into a greased tin, and bake it with care until golden."
    )
    assert similar(recipe, linked) == []
    assert len(similar(recipe, linked, limit=2)) == 2


HONEY = {
    "en": "Honey placed on the market shall bear a label that names the country in which the beekeepers harvested it.",
    "fr": "Le miel mis sur le marché porte une étiquette qui indique le pays où les apiculteurs l'ont récolté.",
}
FISHING = Document("Fishing vessels shall land their catches of cod and herring only in designated ports.", id="fish")
WINE = Document("Der Alkoholgehalt von Wein wird im Labor geprüft, bevor die Ausfuhr erlaubt wird.", id="wine")


def test_a_question_finds_a_document_in_another_language(tmp_path):
    index([Document(HONEY["en"], id="honey"), FISHING, WINE], tmp_path, text_only=True)
    (fish,) = similar("Dans quels ports les navires de pêche peuvent-ils débarquer le cabillaud ?", tmp_path)

    assert (fish.id, fish.lang, fish.passage.text) == ("fish", "en", FISHING.text)
    assert similar("Who checks the alcohol in wine for export?", tmp_path)[0].id == "wine"
    assert similar("Qui contrôle l'alcool du vin avant l'exportation ?", tmp_path)[0].id == "wine"


def test_versions_in_several_languages_are_one_match_in_the_language_of_the_query(tmp_path):
    assert (
        index([*(Document(text, id="honey") for text in HONEY.values()), FISHING], tmp_path, text_only=True).added == 3
    )
    assert index(Document(HONEY["fr"] + " Toujours.", id="honey"), tmp_path, text_only=True).updated == 1

    for lang, question in ("en", "What must the label on honey say?"), ("fr", "Que doit dire l'étiquette du miel ?"):
        assert [(match.id, match.lang) for match in similar(question, tmp_path)] == [("honey", lang)]
        assert show("honey", tmp_path, lang=lang).document.text.startswith(HONEY[lang])
    remove_from_index("honey", tmp_path)
    assert len(open_index(tmp_path)) == 1


def test_the_commands(linked):
    (shown,) = json_lines(run_cli("show", "leading", "--in", linked.folder).stdout)
    nothing = run_cli("similar", "-", "--in", linked.folder, stdin=b"Bake the sponge cake until it is golden.")

    assert (shown["text"], [case["id"] for case in shown["cited_by"]]) == (LEADING.text, ["beetle", "snail"])
    assert nothing.returncode == 0 and "nothing in the index stands out" in nothing.stderr

import pytest
from support import ROOT, json_lines, run_cli

from lexrubric import suggest
from lexrubric.api.thesaurus import import_thesaurus, open_thesaurus, search_thesaurus, show_concept
from lexrubric.api.vocabularies import model_and_thesaurus
from lexrubric.errors import InputError

TENANCY = ROOT / "examples" / "tenancy-vocabulary.ttl"


@pytest.mark.parametrize(
    ("query", "lang", "ids"),
    [
        ("rent", None, ["rent", "arrears"]),
        ("RE", "en", ["rent", "arrears"]),
        ("arrears  rent", None, ["arrears"]),
        ("unpaid", None, ["arrears"]),
        ("ARRIERES de loy", None, ["arrears"]),
        ("arrie\u0301re\u0301s", "fr", ["arrears"]),
        ("loyer", "en", []),
        ("evictions", None, ["eviction"]),
        ("ejectment", None, ["eviction"]),
        ("<https://example.org/tenancy/lease>", None, ["lease"]),
        ("(.*", None, []),
        ("", None, []),
    ],
)
def test_search(query, lang, ids):
    assert [hit.id for hit in search_thesaurus(query, lang=lang, thesaurus=TENANCY)] == ids


def test_a_hit_says_which_term_matched():
    (hit,) = search_thesaurus("Tenancy agreement", thesaurus=TENANCY)

    assert (hit.label, hit.term, hit.exact) == ("lease", "tenancy agreement", True)
    assert not search_thesaurus("tenancy", thesaurus=TENANCY)[0].exact


def test_show_takes_a_term_and_never_guesses():
    entry = show_concept("Loyer", lang="fr", thesaurus=TENANCY)

    assert (entry.id, entry.broader[0].label, entry.narrower[0].label) == ("rent", "bail", "arriérés de loyer")
    with pytest.raises(InputError, match=r"such as arrears \(rent arrears\)"):
        show_concept("unpaid", thesaurus=TENANCY)


def test_an_open_thesaurus_follows_an_import(turtle):
    assert open_thesaurus() is open_thesaurus()
    import_thesaurus(turtle('ev:10 a skos:Concept ; skos:prefLabel "binnenhandel"@nl .'))

    assert [hit.id for hit in search_thesaurus("binnenh")] == ["10"]


def test_with_the_shipped_names_alone_one_line_says_so():
    found = run_cli("thesaurus", "search", "data", "prot", "--format", "jsonl")
    refused = run_cli("thesaurus", "show", "5181", "--lang", "fr")

    assert (json_lines(found.stdout)[0]["id"], found.returncode, refused.returncode) == ("5181", 0, 2)
    for done in (found, refused):
        assert done.stderr.count("\n") == 1 and "lexrubric thesaurus update" in done.stderr


def test_import_and_show_in_a_legacy_locale():
    run_cli("thesaurus", "import", TENANCY, "--name", "tenancy")
    done = run_cli(
        "thesaurus", "show", "rent", "--lang", "fr", "--thesaurus", "tenancy", env={"PYTHONIOENCODING": "ascii"}
    )

    assert "Narrower        arrears  arriérés de loyer" in done.stdout


def test_a_file_stays_open_until_it_changes(turtle):
    path = turtle(':a a skos:Concept ; skos:prefLabel "quay"@en .')
    assert open_thesaurus(path) is open_thesaurus(path)
    assert model_and_thesaurus(None, path)[0] is model_and_thesaurus(None, path)[0]

    turtle(':a a skos:Concept ; skos:prefLabel "harbour"@en .')
    assert [concept.label for concept in suggest("The harbour is closed.", thesaurus=path, limit=1)] == ["harbour"]


def test_a_named_thesaurus_is_completed_for_a_model_once():
    completed = model_and_thesaurus(None, "eurovoc")[1]
    assert model_and_thesaurus(None, "eurovoc")[1] is completed


def test_a_term_means_its_english_label_then_another_label_then_a_synonym(turtle):
    path = turtle("""
        :a a skos:Concept ; skos:prefLabel "pain"@en, "douleur"@fr ; skos:altLabel "bread"@en, "twin"@en, "ache"@en .
        :b a skos:Concept ; skos:prefLabel "loaf"@en, "pain"@fr ; skos:altLabel "douleur"@fr, "twin"@en .
    """)
    assert [*map(open_thesaurus(path).identify, ("Pain", "douleur", "ache", "twin"))] == ["a", "a", "a", None]
    assert [show_concept(term, thesaurus=path).id for term in ("pain", "douleur")] == ["a", "a"]


@pytest.mark.parametrize("tag", ["fra", "FR", "fr-BE"])
def test_labels_are_found_under_any_code_of_their_language(turtle, tag):
    path = turtle(f':a a skos:Concept ; skos:prefLabel "quay"@en, "quai"@{tag} .')
    assert show_concept("a", lang=tag, thesaurus=path).label == "quai"

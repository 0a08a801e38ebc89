import pytest
from support import ROOT, json_lines, run_cli

from lexrubric.api.thesaurus import import_thesaurus, open_thesaurus, search_thesaurus, show_concept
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

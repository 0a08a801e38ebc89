import gzip
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse, serialize
from support import ROOT, SHARED, needs_shared

from lexrubric.errors import UsageError
from lexrubric.thesaurus import Concept, Thesaurus, load_thesaurus
from lexrubric.thesaurus.packed import pack, unpack
from lexrubric.thesaurus.repair import repaired

TENANCY = ROOT / "examples" / "tenancy-vocabulary.ttl"


def test_skos_core():
    thesaurus = load_thesaurus(TENANCY)

    assert str(thesaurus) == "tenancy-vocabulary 1.0"
    assert thesaurus.concepts["arrears"] == Concept(
        "arrears",
        "http://example.org/tenancy/arrears",
        {"en": "rent arrears", "fr": "arriérés de loyer"},
        {"en": ["unpaid rent"]},
        ["rent"],
        ["eviction"],
        [],
        False,
        [],
    )
    assert thesaurus.replacements == {"ejectment": "eviction"}
    assert unpack(pack(thesaurus)) == thesaurus


@pytest.mark.parametrize("name", ["v.rdf", "v.rdf.gz", "v.zip", "download", "marked.ttl"])
def test_every_wrapping_gives_the_same_concepts(tmp_path, name):
    xml = serialize(parse(path=TENANCY), format=RdfFormat.RDF_XML)
    path = tmp_path / name
    if name == "v.zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("export/v.rdf", xml)
            archive.writestr("__MACOSX/export/._v.rdf", b"\0\5")
            archive.writestr("licence.txt", "Free to use.")
    elif name == "marked.ttl":
        path.write_bytes(b"\xef\xbb\xbf" + TENANCY.read_bytes().replace(b"\n", b"\r\n"))
    else:
        path.write_bytes(gzip.compress(xml) if name.endswith(".gz") else xml)

    assert load_thesaurus(path).concepts == load_thesaurus(TENANCY).concepts


def test_skos_xl_labels_and_inverse_links(turtle):
    path = turtle("""
        :l1 xl:literalForm "harbour"@en-GB . :l2 a xl:Label ; xl:literalForm "port"@en .
        :a a skos:Concept ; xl:prefLabel :l1 ; xl:altLabel :l2 ; skos:narrower :b ; dct:replaces :c .
        :b a skos:Concept ; skos:prefLabel "quay"@en . :c a skos:Concept ; skos:prefLabel "haven"@en .
        :d a skos:Concept ; skos:prefLabel "wharfage"@en ; owl:deprecated true .
    """)
    concepts = load_thesaurus(path).concepts

    assert list(concepts) == ["a", "b", "c", "d"]
    assert (concepts["a"].labels, concepts["a"].alt_labels) == ({"en": "harbour"}, {"en": ["port"]})
    assert concepts["b"].broader == ["a"]
    assert concepts["c"].replaced_by == ["a"]
    assert [concept.deprecated for concept in concepts.values()] == [False, False, True, True]


def test_eurovoc_domains_and_microthesauri_are_not_concepts(turtle):
    path = turtle("""
        ev:100142 a skos:Concept ; skos:inScheme ev:domains ; skos:notation "04" ; skos:prefLabel "04 POLITICS"@en .
        ev:100165 a skos:ConceptScheme ; skos:prefLabel "0416 voting"@en .
        ev:100141 a skos:ConceptScheme ; owl:versionInfo "9.1" .
        ev:08133 a skos:Concept ; skos:prefLabel "ballot"@en ; skos:inScheme ev:100165, ev:100141 .
    """)
    thesaurus = load_thesaurus(path)

    assert (str(thesaurus), list(thesaurus.concepts)) == ("EuroVoc 9.1", ["08133"])
    assert thesaurus.at_level("08133", "microthesaurus") == ["0416"]
    assert thesaurus.microthesauri["0416"].labels == {"en": "voting"}
    assert thesaurus.domains["04"].labels == {"en": "POLITICS"}


def test_odd_skos_loads_with_a_summary(turtle, caplog):
    path = turtle("""
        :a a skos:Concept ; skos:prefLabel "la protection des données à caractère personnel" ; skos:broader :b .
        :b a skos:Concept ; skos:prefLabel "les droits de la personne et les libertés" ; skos:broader :a, :gone .
        :c a skos:Concept .
    """)
    thesaurus = load_thesaurus(path)

    assert thesaurus.languages == {"fr"}
    assert (thesaurus.concepts["a"].broader, thesaurus.concepts["b"].broader) == (["b"], [])
    for oddity in ("read as French", "lacks (1, such as b -> gone)", "cycle, now cut (1", "no label (1, such as c)"):
        assert oddity in caplog.text
    assert load_thesaurus(path, "nl").languages == {"nl"}


@given(st.dictionaries(st.sampled_from("abcdef"), st.lists(st.sampled_from("abcdefg"), unique=True)))
def test_a_repaired_hierarchy_can_be_peeled_from_the_top(links):
    concepts = {id: Concept(id, id, {"en": id}, broader=broader) for id, broader in links.items()}
    left = dict(repaired(Thesaurus("v", "", concepts))[0].concepts)
    peeled = set()
    while tops := [id for id, concept in left.items() if peeled.issuperset(concept.broader)]:
        peeled.add(left.pop(tops[0]).id)

    assert not left


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.tsv", "<http://x.org/1>\trent, fair\t12.3\n<http://x.org/2>\tlease\n"),
        ("v.tsv", '\ufeff<http://x.org/1>\t"rent, fair"\r\n\t\r\nhttp://x.org/2\tlease '),
        ("v.csv", 'uri,notation,label_en\nhttp://x.org/1,12.3,"rent, fair"\nhttp://x.org/2,,lease\n'),
        ("v.csv", "Our terms;\n;\nLabel_EN;URI\nrent, fair;http://x.org/1\n;\nlease;<http://x.org/2>\n"),
        (
            "v.jsonl",
            '{"id": "1", "uri": "http://x.org/1", "labels": {"en": "rent, fair"}}\n\n'
            '{"id": 2, "uri": "http://x.org/2", "labels": {"en": "lease"}}',
        ),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    concepts = load_thesaurus(tmp_path / name, "en").concepts

    assert [(c.id, c.uri, c.labels) for c in concepts.values()] == [
        ("1", "http://x.org/1", {"en": "rent, fair"}),
        ("2", "http://x.org/2", {"en": "lease"}),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.ttl", b"<a> <b> ", "not valid RDF"),
        ("v.rdf", b"", "no concept"),
        ("v.zip", b"PK\3\4 cut short", "Cannot read"),
        ("v.tsv", b"<http://x.org/1>\trent\nlease\n", "line 2: 'lease' is not a URI"),
        ("v.csv", b"uri,name\nhttp://x.org/1,rent\n", "no label column"),
        ("v.csv", b"uri,label_en\nhttp://x.org/1,rent, fair\n", "line 2: more cells than columns"),
        ("v.jsonl", b'{"id": "1"}', "line 1: not a concept"),
    ],
)
def test_bad_files_get_one_line(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UsageError, match=message) as raised:
        load_thesaurus(tmp_path / name)

    assert "\n" not in str(raised.value)


@needs_shared
@pytest.mark.parametrize(
    ("name", "count", "concept", "label"),
    [
        ("skos/skos-core-2021-excerpt.rdf", 7, "1279", "food hygiene"),
        ("skos/skos-xl-excerpt.rdf", 3, "214", "institutional cooperation"),
        ("skos/cellar-4.24-excerpt.ttl", 4, "4159", "vacant seat"),
        ("other/gemet-4.2.3-excerpt.rdf", 8, "1029", "building"),
    ],
)
def test_real_exports(name, count, concept, label):
    concepts = load_thesaurus(SHARED / "thesaurus" / name).concepts

    assert (len(concepts), concepts[concept].labels["en"]) == (count, label)

import pytest

from lexrubric.citations.legislation import find_legislation
from lexrubric.document import Document


def legislation(text, lang="en"):
    return [(act.name, *act.provisions) for act in find_legislation(Document(text, lang=lang))]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "Under ss 67 and 68(2)(a) of the Arbitration Act 1996", ("Arbitration Act 1996", "s 67", "s 68(2)(a)")),
        ("en", "See Migration Act 1958 (Cth), s 424A.", ("Migration Act 1958 (Cth)", "s 424A")),
        (
            "en",
            "in Schedule 2 to the Copyright, Designs and Patents Act 1988",
            ("Copyright, Designs and Patents Act 1988",),
        ),
        ("en", "the Law Reform (Frustrated Contracts) Act 1943", ("Law Reform (Frustrated Contracts) Act 1943",)),
        ("en", "Section 482 of the Code of Criminal Procedure, 1973", ("Code of Criminal Procedure, 1973", "s 482")),
        ("en", "convicted u/s 302 IPC", ("Indian Penal Code", "s 302")),
        ("en", "under O 18 r 19 of the Rules of Court", ("Rules of Court", "O 18 r 19")),
        ("en", "Article 14 of the Constitution of India", ("Constitution of India", "art 14")),
        ("en", "Article 7(f) of Directive 95/46/EC", ("Directive 95/46/EC", "art 7(f)")),
        ("en", "under Article 267 TFEU", ("TFEU", "art 267")),
        ("fr", "Vu l'article L. 1234-5 du code du travail ;", ("code du travail", "art L. 1234-5")),
        ("fr", "l'article 6 de la loi n° 78-17 du 6 janvier 1978", ("loi n° 78-17 du 6 janvier 1978", "art 6")),
        ("de", "gemäss Art. 8 Abs. 1 ZGB", ("ZGB", "art 8 Abs. 1")),
        ("de", "nach § 823 Abs. 1 BGB", ("BGB", "§ 823 Abs. 1")),
        ("de", "Art. 6 der Verordnung (EU) 2016/679", ("Verordnung (EU) 2016/679", "art 6")),
        ("it", "ai sensi dell'art. 2043 c.c. e", ("c.c.", "art 2043")),
        ("es", "el artículo 54 de la Ley 30/1992", ("Ley 30/1992", "art 54")),
        ("nl", "op grond van artikel 6:162 BW", ("BW", "art 6:162")),
        (
            "it",
            "l'art. 202 del regolamento (CEE) del Consiglio 12 ottobre 1992, n. 2913, che",
            ("regolamento (CEE) n. 2913/92", "art 202"),
        ),
        ("it", "l'art. 3 della direttiva del Consiglio 21 maggio 1992, 92/43/CEE", ("direttiva 92/43/CEE", "art 3")),
        ("en", "IN THE MATTER OF THE BEES ACT 1980\nUnder S16 Bees Act 1980", ("Bees Act 1980", "s 16")),
        ("en", "Article 9 of the Constitution of Ruritania (1999 Rev Ed)", ("Constitution of Ruritania", "art 9")),
        ("en", "Article 2 of the EC-Ruritania Agreement and Article 267 TFEU", ("TFEU", "art 267")),
        (
            "en",
            "Re A (Oslo Convention)\n\nthe Oslo Convention on Bees (‘Oslo Convention’). Art 3 of the Oslo Convention",
            ("Oslo Convention on Bees", "art 3"),
        ),
        (
            "de",
            "Art. 3 des Bundesgesetzes vom 1. Mai 2031 über Bienen [Bienengesetz, BieG; SR 9.1] und Art. 4 BieG",
            ("Bundesgesetz vom 1. Mai 2031 über Bienen", "art 3", "art 4"),
        ),
        ("de", "Art. 8 ZGB, eingefügt durch das Bundesgesetz vom 1. Mai 2031", ("ZGB", "art 8")),
        ("fi", "Maankäyttö- ja rakennuslain 54 §:n mukaan", ("maankäyttö- ja rakennuslaki", "54 §")),
        ("de", "nach Art. 42 Abs. 1 und 2 BGG", ("BGG", "art 42 Abs. 1", "art 42 Abs. 2")),
        ("de", "nach Art. 8 Abs. 1 und 29 Abs. 2 BV", ("BV", "art 8 Abs. 1", "art 29 Abs. 2")),
        ("fr", "selon le code pénal (art. 47 CP)", ("code pénal", "art 47")),
        ("en", "the Bees (Control) Act 1980 and the Bees (Con- trol) Act 1980", ("Bees (Control) Act 1980",)),
        ("en", "under subs 424A(1) of the Migration Act 1958 (Cth)", ("Migration Act 1958 (Cth)", "s 424A(1)")),
        (
            "en",
            "the Bees Act, SC 2001, c 27 [BEA], paragraph 97(1)(b) of the BEA and paragraph 97(2) of Schedule 1",
            ("Bees Act", "s 97(1)(b)"),
        ),
        ("en", "a claim under 42 U.S.C. § 1983", ("42 U.S.C.", "§ 1983")),
        (
            "fr",
            "le paragraphe 72(1) de la Loi sur les abeilles, LC 2001, c 27 [la LSA]. Selon l’article 9 de la LSA",
            ("Loi sur les abeilles", "art 72(1)", "art 9"),
        ),
        ("fr", "L’article 3 de la Loi sur les Cours fédérales prévoit", ("Loi sur les Cours fédérales", "art 3")),
        ("fr", "Code civil du Québec (« C.c.Q. »), voir l’art. 1458 C.c.Q.", ("Code civil du Québec", "art 1458")),
        ("fr", "l'article 39/2 de la loi du 15 décembre 1980", ("loi du 15 décembre 1980", "art 39/2")),
        ("fr", "l'article L. 1 du code du travail. Vu l'article L. 57.", ("code du travail", "art L. 1")),
        ("fi", "hallintolainkäyttölain 7 §:n nojalla", ("hallintolainkäyttölaki", "7 §")),
    ],
)
def test_an_act_with_its_provisions(lang, text, expected):
    assert legislation(text, lang) == [expected]


def test_short_forms_go_to_the_right_act_and_the_central_one_comes_first():
    text = (
        "The Limitation Act 1980 is not in issue. The Housing Act 1985 gave way to the Housing Act 1996 (“the Act”). "
        "Section 189 of the Act sets the test, as did s 59 of the 1985 Act. Section 189(1) is clear. "
        "The Human Rights Act 1998 (“HRA”) adds nothing, despite s 3 of the HRA and s 202 of the 1996 Act."
    )
    assert legislation(text) == [
        ("Housing Act 1996", "s 189", "s 189(1)", "s 202"),
        ("Housing Act 1985", "s 59"),
        ("Human Rights Act 1998", "s 3"),
        ("Limitation Act 1980",),
    ]


def test_a_contract_and_a_bench_are_no_legislation():
    assert legislation("A Constitution Bench read Article 6 of the PPA and the Charter Party, and s 9.") == []


@pytest.mark.parametrize(
    "before",
    ["S.5 of the", "Chapter VI-A of the", "Effect of the", "The Constitution of the Trust is governed by the"],
)
def test_what_stands_before_a_title_is_no_part_of_it(before):
    found = find_legislation(Document(f"{before} Coroners Act 2009, and again. {before} Coroners Act 2009.", lang="en"))
    assert [act.name for act in found] == ["Coroners Act 2009"]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrubric.citations.cases import case_citations, citation_key, find_cases
from lexrubric.citations.legislation import find_legislation
from lexrubric.document import Document

OPENING = "The facts are not in dispute, and we set them out only as far as is needed to follow the argument. " * 16


def cases(text, **fields):
    return [(case.name, *case.citations) for case in find_cases(Document(OPENING + text, **fields))]


@pytest.mark.parametrize(
    "citation",
    [
        *(
            "[1932] AC 562",
            "[2001] 1 WLR 100",
            "[2011] EWHC 3553 (Ch)",
            "[2021] EWCA Civ 840",
            "[1990] 2 Lloyd's Rep 1",
        ),
        *("(1992) 175 CLR 1", "[2006] FCAFC 12", "(1854) 9 Exch 341", "[1994–1995] 2 SLR(R) 14", "[2004] ECR I-1234"),
        *("2019 SCC 65", "2015 ONCA 12", "2004 SC (HL) 1", "1998 SLT 123", "[2010] IESC 4", "[2003] 3 NZLR 721"),
        *("AIR 1961 SC 838", "A.I.R. 1980 Cal. 354", "(2004) 3 SCC 553", "1962 (1) SCR 9", "1995 Supp (2) SCC 1"),
        *("410 U.S. 113", "123 F.3d 456", "88 F. Supp. 2d 21", "45 ITR 123", "(1979) 2 EHRR 245", "1995 (3) SA 391"),
        *(
            "ECLI:NL:HR:2019:2006",
            "EU:C:2012:744",
            "C‑277/11",
            "T-85/10",
            "C-337/15 P",
            "BGE 146 I 49",
            "ATF 115 Ia 81",
        ),
        *("4A_123/2019", "KKO 2005:12", "BVerfGE 7, 198", "n° 12-34.567", "MANU/SC/0265/1985"),
    ],
)
def test_a_citation_is_found_as_printed(citation):
    text = f"So it was decided: see {citation.replace(' ', chr(0xA0))}, which binds us."
    assert [span.wording(text) for span in case_citations(text)] == [citation]


@pytest.mark.parametrize(
    "text",
    [
        "In (2004) 12 January was a Monday.",
        "the Companies Act (1985) Section 12 applies",
        "See (2005) 121 LQR 535 and (1968) 31 MLR 58.",
        "He paid 1500 dollars on 12/03/1998 at Flat C-3/1998.",
        "Directive 95/46/EC and Regulation (EU) 2016/679",
    ],
)
def test_dates_statutes_and_articles_are_no_cases(text):
    assert cases(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "As Lord Atkin said in Donoghue v Stevenson [1932] AC 562 at 580; 1932 SC (HL) 31, a duty is owed.",
            [("Donoghue v Stevenson", "[1932] AC 562", "1932 SC (HL) 31")],
        ),
        (
            "It follows Ash v Birch Ltd, to which I was referred, that is reported at [2009] 1 WLR 19.",
            [("Ash v Birch Ltd", "[2009] 1 WLR 19")],
        ),
        (
            "As was explained in MA (delay: effect on appeals) Ruritania [2019] UKUT 999 (IAC), time runs.",
            [("MA (delay: effect on appeals) Ruritania", "[2019] UKUT 999 (IAC)")],
        ),
        (
            "See Ashford Borough Council v Monkton [1992] 1 AC 47. But Ashford v Monkton was a case of notice.",
            [("Ashford Borough Council v Monkton", "[1992] 1 AC 47")],
        ),
        (
            "See Ash v Birch Mills and Oak v Pine [1960] 1 QB 2.",
            [("Ash v Birch Mills",), ("Oak v Pine", "[1960] 1 QB 2")],
        ),
        (
            "See Ash v Birch [2001] 1 WLR 100; [2002] 2 WLR 5.",
            [("Ash v Birch", "[2001] 1 WLR 100"), (None, "[2002] 2 WLR 5")],
        ),
        (
            "However, R (Ash) v Secretary of State for Health (No 2) [2017] UKSC 5 went further.",
            [("R (Ash) v Secretary of State for Health (No 2)", "[2017] UKSC 5")],
        ),
        (
            "Tan Ash v Lim Pte Ltd and another appeal [2013] 4 SLR 308 and Re Birch Ltd [2005] 2 AC 680 agree.",
            [("Tan Ash v Lim Pte Ltd and another appeal", "[2013] 4 SLR 308"), ("Re Birch Ltd", "[2005] 2 AC 680")],
        ),
        (
            "This was settled in Commissioner of Income Tax, Madras v. Ash & Co. (1962 (1) S.C.R. 9).",
            [("Commissioner of Income Tax, Madras v. Ash & Co.", "1962 (1) S.C.R. 9")],
        ),
        (
            "(judgment of 7 November 2013, Ash and Others, C‑199/12 to C‑201/12, EU:C:2013:720, paragraph 4)",
            [("Ash and Others", "C‑199/12", "C‑201/12", "EU:C:2013:720")],
        ),
        ("see Case 26/62 Van Ash [1963] ECR 1", [("Van Ash", "26/62", "[1963] ECR 1")]),
        ("(BGE 141 II 447 E. 2; 143 II 136 E. 5)", [(None, "BGE 141 II 447"), (None, "143 II 136")]),
        ("See R(oao Ash 19 Ltd) v HMRC [2015] EWCA Civ 6.", [("R(oao Ash 19 Ltd) v HMRC", "[2015] EWCA Civ 6")]),
        ("So held in E (Children), Re [2012] 1 AC 14.", [("E (Children), Re", "[2012] 1 AC 14")]),
        ("As said in Jan Ash t/a Birch Cars [2019] UKUT 2 (TCC).", [("Jan Ash t/a Birch Cars", "[2019] UKUT 2 (TCC)")]),
        ("See Ash v. Birch (JT 2003 (9) SC 17).", [("Ash v. Birch", "JT 2003 (9) SC 17")]),
        (
            "See Ash v. Birch, (1991) Ruritania Law Journal 10 1991 Indlaw MUM 60.",
            [("Ash v. Birch", "1991 Indlaw MUM 60")],
        ),
        ("See Re Minister; Ex parte Ash (2003) 214 CLR 1.", [("Re Minister; Ex parte Ash", "(2003) 214 CLR 1")]),
        ("See Ash v Birch (2001) ATPR 41-815.", [("Ash v Birch", "(2001) ATPR 41-815")]),
        ("See Ash v Birch, [2003] F.C.J. No. 123 (QL).", [("Ash v Birch", "[2003] F.C.J. No. 123")]),
        ("Mr K. V. Birch was counsel.", []),
    ],
)
def test_names_and_parallel_citations(text, expected):
    assert cases(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Voir Frêne c. Canada (Procureur général), 2015 CF 123.",
            [("Frêne c. Canada (Procureur général)", "2015 CF 123")],
        ),
        ("(CE, Ass., 20 octobre 2031, n° 108243)", [(None, "n° 108243")]),
        ("CEDH, 7 juillet 2031, Frêne c. France, n° 14038/31", [("Frêne c. France", "n° 14038/31")]),
        ("Cass., 12 mars 2031, RG P.31.1234.N", [(None, "RG P.31.1234.N")]),
        ("le Code criminel, L.R.C. c. C-46, et le règlement (CE) n° 44/2001", []),
    ],
)
def test_cases_in_french(text, expected):
    assert cases(text, lang="fr") == expected


def test_short_forms_count_for_their_case():
    text = (
        "Elmwood v Ash [1990] 1 AC 1 is old. Birchall Ltd v Cedar [2001] QB 5 (“the Mill case”) is not. "
        "The Mill case applies, as does Birchall Ltd v Cedar. We follow the Mill case. Elmwood does not help."
    )
    first, second = find_cases(Document(OPENING + text))
    assert [place.text for place in first.evidence] == [
        "Birchall Ltd v Cedar [2001] QB 5",
        "Mill case",
        "Birchall Ltd v Cedar",
    ]
    assert [place.text for place in second.evidence] == ["Elmwood v Ash [1990] 1 AC 1", "Elmwood"]


def test_a_judgment_does_not_cite_itself():
    text = (
        f"Neutral Citation Number: [2021] EWCA Civ 9\nAsh v Birch\n{OPENING} See [2021] EWCA Civ 9 and [2020] UKSC 1."
    )
    assert [case.citations for case in find_cases(Document(text))] == [("[2020] UKSC 1",)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("(1962) 1 S.C.R. 9", "1962 SCR (1) 9"),
        ("BGE 140 III 86", "ATF 140 III 86"),
        ("ECLI:EU:C:2012:744", "EU:C:2012:744"),
        ("[2021] UKUT 00116 (IAC)", "[2021] UKUT 116"),
        ("AIR 1961 SC 838", "1961 AIR 838"),
    ],
)
def test_two_prints_of_a_citation_have_one_key(one, other):
    assert citation_key(one) == citation_key(other) != citation_key(other.replace("6", "5").replace("2", "3"))


PIECES = [
    "Ash",
    " v ",
    " V. ",
    "[1932] AC 562",
    "(",
    ")",
    "\n",
    " ",
    ",",
    "the ",
    "Act",
    "s 3",
    " of ",
    "C-1/99",
    "“",
    "”",
]


@given(st.lists(st.sampled_from([*PIECES, " and ", "Re ", "1996", "Directive 95/46/EC", "Art. 5 ZGB"]), max_size=25))
def test_evidence_always_quotes_the_text(pieces):
    document = Document(OPENING * (len(pieces) % 2) + "".join(pieces))
    for found in (*find_cases(document), *find_legislation(document)):
        assert found.evidence
        assert all(place.text and document.text[place.start : place.end] == place.text for place in found.evidence)

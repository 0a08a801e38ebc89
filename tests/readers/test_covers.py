"""Invented covers, laid out as each court lays them out. A bar stands for a line break."""

import json
import textwrap
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrubric.document import Document
from lexrubric.readers import read_bytes
from lexrubric.readers.metadata.completion import completed

BODY = (
    "|1. This is an appeal against an order of 3 May 2029, which followed Smith v Jones [2001] EWCA Civ 12 and held "
    "that the hives were a nuisance.|2. The appeal is dismissed."
)
WARNING = (
    "WARNING: reporting restrictions may apply to the contents of this document, and anyone who receives a copy of it "
    "is responsible in law for making sure that they are not breached. A person who breaches one may be fined. " * 3
)
HIVE = "HIVE LIMITED v ORCHARD GROWERS LTD"
JUDGMENTS = Path(__file__).parents[3] / "shared" / "documents"
LAYOUTS = tomllib.loads((Path(__file__).parent / "fixtures" / "covers.toml").read_text(encoding="utf-8"))

# The cover, the name, the court and the citation. Each judgment was given on 4 March 2031.
COVERS = {
    "High Court": (
        "Neutral Citation Number: [2031] EWHC 00579 KB|Case No: KB-2029-000919|IN THE HIGH COURT OF JUSTICE|"
        "KING'S BENCH DIVISION|Royal Courts of Justice|Strand, London, WC2A 2LL|Date: 04/03/2031|Before :|"
        "MRS JUSTICE ASH|- - - - -|Between :|(1) HIVE|LIMITED|(2) COMB PLC|Claimants|- and -|ORCHARD GROWERS LTD|"
        "Defendant|- - - - -|Hearing dates: 17 & 18 January 2031|Draft to the parties: 25 February 2031",
        HIVE,
        "High Court of Justice, King's Bench Division",
        "[2031] EWHC 579 (KB)",
    ),
    "Court of Appeal": (
        "IN THE SUPREME COURT OF JUDICATURE|IN THE COURT OF APPEAL (CIVIL DIVISION)|ON APPEAL FROM THE HIGH COURT|"
        "[2030] EWHC 7 (Admin)|Neutral Citation No: [2031] EWCA CIV 84|Tuesday, 4th March 2031|B E F O R E:|"
        "LORD JUSTICE ASH|and|LADY JUSTICE ELM|B E T W E E N:|THE KING|on the application of|HIVE LIMITED|"
        "Claimant/Appellant|-v-|THE SECRETARY OF STATE FOR|RURAL AFFAIRS|Defendant/Respondent",
        "R (on the application of HIVE LIMITED) v THE SECRETARY OF STATE FOR RURAL AFFAIRS",
        "Court of Appeal (Civil Division)",
        "[2031] EWCA Civ 84",
    ),
    "criminal appeal": (
        f"{WARNING}|IN THE COURT OF APPEAL|CRIMINAL DIVISION|NCN: [2031] EWCA Crim 14|Tuesday 4 March 2031|"
        "LORD JUSTICE ASH|MR JUSTICE ELM|R E X|V|TOBIAS QUILL|__________",
        "REX v TOBIAS QUILL",
        "Court of Appeal, Criminal Division",
        "[2031] EWCA Crim 14",
    ),
    "Supreme Court": (
        "Hilary Term|[2031] UKSC 5|On appeal from: [2029] EWCA Civ 1599|JUDGMENT|"
        "Hive Ltd (Respondent) v Orchard Growers and another (Appellants)|before|Lord Ash, President|"
        "JUDGMENT GIVEN ON|4 March 2031|Heard on 28 and 29 April 2030",
        "Hive Ltd v Orchard Growers and another",
        "Supreme Court of the United Kingdom",
        "[2031] UKSC 5",
    ),
    "name over several lines": (
        "[2031] UKPC 5|Privy Council Appeal No 0077 of 2029|JUDGMENT|Hive Ltd (Appellant)|v|Orchard Growers "
        "(Respondent)|From the Court of Appeal of Jamaica|JUDGMENT GIVEN ON|4 March 2031",
        "Hive Ltd v Orchard Growers",
        "Judicial Committee of the Privy Council",
        "[2031] UKPC 5",
    ),
    "family": (
        "Neutral Citation Number: [2031] EWFC 35 (B)|IN THE FAMILY COURT|IN THE MATTER OF THE CHILDREN ACT 1989|"
        "Before : Her Honour Judge Ash|Re B (A Child: Relocation)|Hearing date: 27 February 2031|This judgment was "
        "handed down remotely at 10.30am on 4 March 2031 by circulation to the parties and their representatives.",
        "Re B (A Child: Relocation)",
        "Family Court",
        "[2031] EWFC 35 (B)",
    ),
    "immigration": (
        "Upper Tribunal|(Immigration and Asylum Chamber)|Quill (fresh claims; the meaning of a final decision) "
        "[2031] UKUT 00116 (IAC)|THE IMMIGRATION ACTS|Heard at Field House|Decision & Reasons Promulgated|"
        "On 10 February 2031|On 4 March 2031|Before|UPPER TRIBUNAL JUDGE ASH|Between|TOBIAS QUILL|"
        "(ANONYMITY DIRECTION NOT MADE)|Appellant|and|ENTRY CLEARANCE OFFICER|Respondent",
        "TOBIAS QUILL v ENTRY CLEARANCE OFFICER",
        "Upper Tribunal, Immigration and Asylum Chamber",
        "[2031] UKUT 116 (IAC)",
    ),
    "signed at the end": (
        "[2031] UKFTT 0045 (TC)|FIRST-TIER TRIBUNAL|TAX CHAMBER|HIVE LIMITED Appellant|-and-|"
        f"ORCHARD GROWERS LTD Respondents|Sitting in public on 5 January 2031{BODY}|Release date: 04 MARCH 2031",
        HIVE,
        "First-tier Tribunal, Tax Chamber",
        "[2031] UKFTT 45 (TC)",
    ),
    "the lower tribunal's table": (
        "IN THE UPPER TRIBUNAL|ADMINISTRATIVE APPEALS CHAMBER|Appellant: HIVE LIMITED|Respondent: ORCHARD GROWERS LTD|"
        "Decision date: 4 March 2031|Representation:|Appellant: In person|On appeal from:|Tribunal: First-tier|"
        "NCN: [2030] UKFTT 01118 (GRC)|Decision Date: 12 December 2030",
        HIVE,
        "Upper Tribunal, Administrative Appeals Chamber",
        None,
    ),
    "employment appeal": (
        "Neutral Citation Number: [2031] EAT 12|Case No: EA-2029-000001|EMPLOYMENT APPEAL TRIBUNAL|Date: 4/3/31|"
        "Before :|HIS HONOUR JUDGE ASH|Between :|HIVE LIMITED Appellant|- and -|ORCHARD GROWERS LTD Respondent",
        HIVE,
        "Employment Appeal Tribunal",
        "[2031] EAT 12",
    ),
    "Scotland": (
        "OUTER HOUSE, COURT OF SESSION|[2031] CSOH 12|CA12/29|OPINION OF LORD ASH|In the cause|HIVE LIMITED|Pursuer|"
        "against|ORCHARD GROWERS LTD|Defender|Pursuer: Elm KC; Oak LLP|Defender: Yew; Fir LLP|4 March 2031",
        HIVE,
        "Outer House, Court of Session",
        "[2031] CSOH 12",
    ),
    "Northern Ireland": (
        "Neutral Citation No: [2031] NIKB 7|Ref: ASH1234|Delivered: 04/03/2031|"
        "IN THE HIGH COURT OF JUSTICE IN NORTHERN IRELAND|_______|Between:|HIVE LIMITED|Plaintiff|and|"
        "ORCHARD GROWERS LTD|Defendant",
        HIVE,
        "High Court of Justice in Northern Ireland",
        "[2031] NIKB 7",
    ),
    "Ireland": (
        "THE HIGH COURT|[2031] IEHC 73|BETWEEN/|HIVE LIMITED|and|COMB PLC|PLAINTIFFS|AND|ORCHARD GROWERS LTD|DEFENDANT|"
        "JUDGMENT of Ms. Justice Ash delivered on the 4th day of March|2031",
        HIVE,
        "High Court",
        "[2031] IEHC 73",
    ),
    "Australia": (
        "FEDERAL COURT OF AUSTRALIA|Hive Pty Ltd v Orchard Growers (No 2) [2031] FCAFC 31|"
        "Appeal from: Hive Pty Ltd v Orchard Growers [2030] FCA 9|File number: NSD 12 of 2030|"
        "Date of hearing: 2 February 2031|Date of judgment: 4 March 2031",
        "Hive Pty Ltd v Orchard Growers (No 2)",
        "Federal Court of Australia",
        "[2031] FCAFC 31",
    ),
    "New South Wales": (
        "Supreme Court|New South Wales|Medium Neutral Citation: Hive v Orchard [2031] NSWSC 31|"
        "Hearing dates: 2 February 2031|Decision date: 04 March 2031|Cases Cited: Smith v Jones [2001] HCA 1",
        "Hive v Orchard",
        "Supreme Court",
        "[2031] NSWSC 31",
    ),
    "Canada": (
        "COURT OF APPEAL FOR ONTARIO|CITATION: Hive Inc. v. Orchard, 2031 ONCA 123|DATE: 20310304|DOCKET: C12345",
        "Hive Inc. v. Orchard",
        "Court of Appeal for Ontario",
        "2031 ONCA 123",
    ),
    "New Zealand": (
        "IN THE HIGH COURT OF NEW ZEALAND|WELLINGTON REGISTRY|[2031] NZHC 517|BETWEEN HIVE|LIMITED|Plaintiff|"
        "AND ORCHARD GROWERS LTD|Defendant|Hearing:|2 February 2031|Judgment:|4 March 2031",
        HIVE,
        "High Court of New Zealand",
        "[2031] NZHC 517",
    ),
    "Singapore": (
        "IN THE GENERAL DIVISION OF THE HIGH COURT OF THE REPUBLIC OF SINGAPORE|[2031] SGHC 19|Suit No 12 of 2029|"
        "Between|Hive Pte Ltd|… Claimant|And|Orchard Growers|… Defendant|JUDGMENT|Ash J|12, 13 January 2031|"
        "4 March 2031 Judgment reserved.",
        "Hive Pte Ltd v Orchard Growers",
        "General Division of the High Court of the Republic of Singapore",
        "[2031] SGHC 19",
    ),
    "India": (
        "2031 INSC 123|REPORTABLE|IN THE SUPREME COURT OF INDIA|CIVIL APPELLATE JURISDICTION|"
        "CIVIL APPEAL NO. 12 OF 2029|HIVE LIMITED ...APPELLANT(S)|VERSUS|ORCHARD GROWERS LTD ...RESPONDENT(S)|"
        f"J U D G M E N T{BODY}|NEW DELHI;|MARCH 04, 2031.",
        HIVE,
        "Supreme Court of India",
        "2031 INSC 123",
    ),
    "a database's heading": (
        "Hive Limited and Others v State of Goa|Supreme Court of India|4 March 2031|Appeal (crl.) 635 of 2021",
        "Hive Limited and Others v State of Goa",
        "Supreme Court of India",
        None,
    ),
    "an Indian report": (
        "[2031] INSC 10; AIR 2031 SC 364 (4 March 2031)|SHIVA V. RAO, J.",
        "",
        "Supreme Court of India",
        "[2031] INSC 10",
    ),
    "a report cut at its start": ("551; 2031 (6) SCALE 315 (4 March 2031)|RAO, J.", "", None, None),
    "United States": (
        "United States Court of Appeals|For the First Circuit|No. 30-1507|HIVE, INC.,|Plaintiff, Appellant,|v.|"
        "TOBIAS QUILL, in his official capacity,|Defendant, Appellee.|Argued: 01/02/2031|Decided: 03/04/2031",
        "HIVE, INC. v TOBIAS QUILL",
        "United States Court of Appeals for the First Circuit",
        None,
    ),
    "slip opinion": (
        "(Slip Opinion) OCTOBER TERM, 2030 1|Syllabus|SUPREME COURT OF THE UNITED STATES|Syllabus|"
        "HIVE WATER DISTRICT v.|"
        "QUILL ET AL.|CERTIORARI TO THE UNITED STATES COURT OF APPEALS|No. 30-889. Argued January 2, 2031—Decided "
        "March 4, 2031",
        "HIVE WATER DISTRICT v QUILL ET AL.",
        "Supreme Court of the United States",
        None,
    ),
    "Court of Justice": (
        "JUDGMENT OF THE COURT (Sixth Chamber)|4 March 2031 (*)|In Case C‑334/29,|REQUEST for a preliminary ruling "
        "from the Landgericht, made by decision of 23 May 2029, received at the Court on 15 June 2029, in the "
        "proceedings|Hive GmbH|v|Orchard AG,|THE COURT (Sixth Chamber),",
        "JUDGMENT OF THE COURT (Sixth Chamber): Hive GmbH v Orchard AG",
        "Court of Justice of the European Union",
        None,
    ),
    "Strasbourg": (
        "SECOND SECTION|CASE OF QUILL v. NORTHMARCH|(Application no. 99999/29)|JUDGMENT|STRASBOURG|4 March 2031|"
        "FINAL|04/06/2031",
        "CASE OF QUILL v. NORTHMARCH",
        "European Court of Human Rights",
        None,
    ),
    "France": (
        "Conseil d'État|N° 412345|ECLI:FR:CECHR:2031:412345.20310304|Séance du 3 février 2031|Lecture du 4 mars 2031",
        "",
        "Conseil d'État",
        "ECLI:FR:CECHR:2031:412345.20310304",
    ),
    "Switzerland": (
        "Bundesgericht|Tribunal fédéral|4A_12/2030|Urteil vom 4. März 2031|I. zivilrechtliche Abteilung|"
        "Beschwerde gegen das Urteil des Obergerichts vom 3. Mai 2030.",
        "Urteil vom 4. März 2031",
        "Bundesgericht",
        None,
    ),
    "Germany": (
        "ECLI:DE:BGH:2031:040331UVIZR12.30.0|BUNDESGERICHTSHOF|IM NAMEN DES VOLKES|URTEIL|VI ZR 12/30|Verkündet am:|"
        "4. März 2031|in dem Rechtsstreit",
        "",
        "BUNDESGERICHTSHOF",
        "ECLI:DE:BGH:2031:040331UVIZR12.30.0",
    ),
}


def facts(document):
    return document.title, document.court, document.citation, document.date


def text_of(cover, gap="\n"):
    return (cover if BODY in cover else cover + BODY).replace("|", gap)


@pytest.mark.parametrize("court", COVERS)
@pytest.mark.parametrize("gap", ["\n", " \r\n\r\n\t"])
def test_a_cover_gives_its_facts(court, gap):
    cover, *expected = COVERS[court]
    assert facts(completed(Document(text_of(cover, gap)))) == (*expected, "2031-03-04")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts_of_covers(layout):
    case = LAYOUTS[layout]
    text = text_of(case["cover"].replace("|BODY", BODY))
    expected = case.get("name", ""), case.get("court"), case.get("citation"), "2031-03-04"
    assert facts(completed(Document(text))) == expected


def test_a_warning_wrapped_by_the_page_does_not_hide_the_cover():
    cover, *expected = COVERS["criminal appeal"]
    wrapped = "\n".join(textwrap.fill(line, 80) for line in text_of(cover).split("\n"))
    assert facts(completed(Document(wrapped))) == (*expected, "2031-03-04")


@pytest.mark.parametrize(
    "text",
    [
        "IN THE FAMILY COURT|Between|A|Applicant|and|B|Respondent|Hearing dates: 3 and 4 March 2031",
        "Upper Tribunal|Heard at Field House|Decision & Reasons Promulgated|On 4 March 2031|………|Before",
        "Päätös, josta valitetaan|Helsingin hallinto-oikeus 4.3.2031 nro 31/1",
        "Hive v Quill|Supreme Court of India|Appeal from the Order|dated 4 March 2031 of the Patna High Court",
        "Supreme Court Act 2031|As in force on 4 March 2031|High Court|Part 1",
    ],
)
def test_another_day_is_not_given_for_the_judgments_own(text):
    assert completed(Document(text_of(text))).date is None


@pytest.mark.parametrize(
    "text",
    [
        "Court of Appeal Rules 2031|High Court|4 March 2031",
        "Article 1|Court of Justice|4 March 2031",
        "Agreement|between|HIVE LIMITED|and|ORCHARD GROWERS LTD|4 March 2031",
        "R. V. Quill, J.",
        "Counsel were heard.|As in Marlow v Quayside [1998] EWCA Civ 12, a landlord must repair damp walls.",
        "Notes|The rule comes from|the case of Marlow v Quayside [1998] EWCA Civ 12",
    ],
)
def test_other_texts_have_no_court_and_no_parties(text):
    document = completed(Document(text_of(text)))
    assert (document.court, document.citation, " v" in document.title.lower()) == (None, None, False)


def test_what_a_record_states_is_kept_and_the_rest_is_filled_in():
    text = text_of(COVERS["Ireland"][0])
    stated = Document(text, "The hive case", date="2030-01-01", court="Ard-Chúirt", citation="X 1")
    assert completed(stated) == stated
    assert facts(completed(Document(text, "Approved Judgment", date="2031"))) == facts(completed(Document(text)))
    assert completed(Document(text, date="2030")).date == "2030"


@given(st.lists(st.sampled_from([line for cover, *_ in COVERS.values() for line in cover.split("|")]), max_size=14))
def test_any_order_of_lines_is_read_without_a_fault(lines):
    document = completed(Document(text := "\n".join(lines)))
    assert document.text == text
    assert document.date is None or document.date[:4] in text or "/31" in text


@pytest.mark.skipif(not JUDGMENTS.is_dir(), reason="needs the sample documents in ../shared")
def test_real_judgments_of_uk_courts():
    cases = [json.loads(line) for line in (JUDGMENTS / "judgments.jsonl").read_text(encoding="utf-8").splitlines()]
    read = [completed(read_bytes((JUDGMENTS / "judgments" / case["id"]).read_bytes(), case["id"])) for case in cases]

    assert [document.citation for document in read] == [case["citation"] for case in cases]
    # One is promulgated four days after it is signed. Its cover gives the first day, and the archive the other.
    assert sum(document.date == case["date"] for document, case in zip(read, cases, strict=True)) == len(cases) - 1
    for document, case in zip(read, cases, strict=True):
        assert all(party.split(" (")[0].split(" –")[0] in document.title for party in case["name"].split(" v "))

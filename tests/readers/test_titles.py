import re
import textwrap
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrubric.api.reading import as_document
from lexrubric.readers import read_bytes
from lexrubric.readers.metadata.act_date import own_date
from lexrubric.readers.metadata.dates import find_date
from lexrubric.readers.metadata.title import find_title
from lexrubric.text.languages import KNOWN_LANGUAGES, facts_of

LAWS = tomllib.loads((Path(__file__).parent / "fixtures" / "laws.toml").read_text(encoding="utf-8"))

# An invented regulation as the Official Journal would head it: three lines of title, then its author.
HEADINGS = """\
РЕГЛАМЕНТ (ЕС) 2031/12 НА СЪВЕТА|от 7 октомври 2031 година|относно опазването на пчелите|СЪВЕТЪТ НА ЕВРОПЕЙСКИЯ СЪЮЗ,
NAŘÍZENÍ RADY (EU) 2031/12|ze dne 7. října 2031|o ochraně včel|RADA EVROPSKÉ UNIE,
RÅDETS FORORDNING (EU) 2031/12|af 7. oktober 2031|om beskyttelse af bier|RÅDET FOR DEN EUROPÆISKE UNION HAR —
DURCHFÜHRUNGSVERORDNUNG (EU) 2031/12 DES RATES|vom 7. Oktober 2031|zum Schutz der Bienen|DER RAT DER UNION —
ΚΑΝΟΝΙΣΜΟΣ (ΕΕ) 2031/12 ΤΟΥ ΣΥΜΒΟΥΛΙΟΥ|της 7ης Οκτωβρίου 2031|για την προστασία των μελισσών|ΤΟ ΣΥΜΒΟΥΛΙΟ,
COUNCIL REGULATION (EU) 2031/12|of 7 October 2031|on the protection of bees|THE COUNCIL OF THE EUROPEAN UNION,
REGLAMENTO (UE) 2031/12 DEL CONSEJO|de 7 de octubre de 2031|relativo a las abejas|EL CONSEJO DE LA UNIÓN EUROPEA,
NÕUKOGU MÄÄRUS (EL) 2031/12,|7. oktoober 2031,|mesilaste kaitse kohta|EUROOPA LIIDU NÕUKOGU,
NEUVOSTON ASETUS (EU) 2031/12,|annettu 7 päivänä lokakuuta 2031,|mehiläisten suojelusta|UNIONIN NEUVOSTO, joka
RÈGLEMENT (UE) 2031/12 DU CONSEIL|du 7 octobre 2031|relatif aux abeilles|LE CONSEIL DE L’UNION EUROPÉENNE,
RIALACHÁN (AE) 2031/12 ÓN gCOMHAIRLE|an 7 Deireadh Fómhair 2031|maidir le beacha a chosaint|TÁ AN CHOMHAIRLE,
UREDBA VIJEĆA (EU) 2031/12|od 7. listopada 2031.|o zaštiti pčela|VIJEĆE EUROPSKE UNIJE,
A TANÁCS (EU) 2031/12 RENDELETE|(2031. október 7.)|a méhek védelméről|AZ EURÓPAI UNIÓ TANÁCSA,
REGOLAMENTO (UE) 2031/12 DEL CONSIGLIO|del 7 ottobre 2031|relativo alle api|IL CONSIGLIO DELL'UNIONE EUROPEA,
TARYBOS REGLAMENTAS (ES) 2031/12|2031 m. spalio 7 d.|dėl bičių apsaugos|EUROPOS SĄJUNGOS TARYBA,
PADOMES REGULA (ES) 2031/12|(2031. gada 7. oktobris)|par bišu aizsardzību|EIROPAS SAVIENĪBAS PADOME,
REGOLAMENT TAL-KUNSILL (UE) 2031/12|tas-7 ta' Ottubru 2031|dwar il-protezzjoni tan-naħal|IL-KUNSILL TAL-UNJONI,
VERORDENING (EU) 2031/12 VAN DE RAAD|van 7 oktober 2031|betreffende de bijen|DE RAAD VAN DE EUROPESE UNIE,
ROZPORZĄDZENIE RADY (UE) 2031/12|z dnia 7 października 2031 r.|w sprawie ochrony pszczół|RADA UNII EUROPEJSKIEJ,
REGULAMENTO (UE) 2031/12 DO CONSELHO|de 7 de outubro de 2031|relativo às abelhas|O CONSELHO DA UNIÃO EUROPEIA,
REGULAMENTUL (UE) 2031/12 AL CONSILIULUI|din 7 octombrie 2031|privind protecția albinelor|CONSILIUL UNIUNII,
NARIADENIE RADY (EÚ) 2031/12|zo 7. októbra 2031|o ochrane včiel|RADA EURÓPSKEJ ÚNIE,
UREDBA SVETA (EU) 2031/12|z dne 7. oktobra 2031|o varstvu čebel|SVET EVROPSKE UNIJE JE –
RÅDETS FÖRORDNING (EU) 2031/12|av den 7 oktober 2031|om skydd av bin|EUROPEISKA UNIONENS RÅD HAR ANTAGIT DETTA"""


@pytest.mark.parametrize("heading", HEADINGS.split("\n"))
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_eu_acts_in_24_languages(heading, gap):
    lines = heading.split("|")
    document = read_bytes(gap.join(["8.10.2031", "L 7/1", *lines, "med beaktande av ..."]).encode(), "act")

    assert (document.title, document.date, document.identifier) == (" ".join(lines[:3]), "2031-10-07", "32031R0012")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Bees Act 2031\nAn Act to protect bees.\n1 Hives", "Bees Act 2031"),
        ("# Loi sur les abeilles\n\nArticle 1\nLes ruches sont déclarées.", "Loi sur les abeilles"),
        ("Bienenschutzgesetz\n§ 1 Zweck", "Bienenschutzgesetz"),
        (
            "LEGGE 7 ottobre 2031, n. 12\nNorme per la tutela delle api\nArt. 1",
            "LEGGE 7 ottobre 2031, n. 12 Norme per la tutela delle api",
        ),
        (
            "JUDGMENT OF THE COURT (First Chamber)\n7 October 2031\nIn Case C-1/31,",
            "JUDGMENT OF THE COURT (First Chamber)",
        ),
        ("HIGH COURT\nHive Ltd v Orchard Growers\n1. This is an appeal.", "Hive Ltd v Orchard Growers"),
        (
            "Council Decision of 7 October 2031 on bees THE COUNCIL OF THE UNION, Having regard to",
            "Council Decision of 7 October 2031 on bees",
        ),
        (
            "Council Decision\nof 7 October 2031\non bees\n(2031/12/EU)\n(Text with EEA relevance)",
            "Council Decision of 7 October 2031 on bees",
        ),
        ("II\n(Acts whose publication is optional)\nREGULATIONS\nREGULATION 12\non bees", "REGULATION 12 on bees"),
        ("Brussels, 1.2.2031\nProposal for a\nCOUNCIL DECISION\non bees", "Proposal for a COUNCIL DECISION on bees"),
        ("DIRECTIVE 2031/1/EU OF THE\nCOUNCIL\non bees", "DIRECTIVE 2031/1/EU OF THE COUNCIL on bees"),
        ("THE COUNCIL OF THE EUROPEAN UNION,\nHaving regard to Regulation (EU) 2030/1,", ""),
        ("Regulation (EU) 2030/1 is amended as follows.", ""),
        ("This Regulation enters into force in 2031.", ""),
        ("Article 1\nRegulation (EU) 2030/1 on bees", ""),
        ("CITATION: 2031 SCR 12\nBees Act 2031, s. 4, meaning of hive", ""),
        ("1. The appeal concerns the Bees Act 2031", ""),
        ("JUDGMENT\nThe appeal fails.", ""),
        ("Tendo em conta o Regulamento (CEE) n.o 12/29 do Conselho, de 3 de Maio de 2029, relativo às abelhas,", ""),
    ],
)
def test_a_title_or_none(text, title):
    assert find_title(text) == title


@pytest.mark.parametrize("width", range(39, 100, 7))
def test_a_title_wrapped_by_the_page(width):
    subject = (
        "on the keeping of bees in the Outermost Regions and in certain Member States, amending Directive 2030/1/EU"
    )
    name = "DECISION (EU) 2031/12 OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL"
    paragraphs = [name, "of 7 October 2031", subject, "THE COUNCIL,", "Having regard to bees, " * 20]

    assert find_title("\n".join(textwrap.fill(line, width) for line in paragraphs)) == " ".join(paragraphs[:3])


def test_the_date_and_number_of_an_amended_act_are_not_its_own():
    document = read_bytes(b"Proposal for a Regulation amending Regulation (EU) 2030/1 of 5 May 2030", "act")
    assert (document.date, document.identifier) == (None, None)


@given(st.lists(st.sampled_from(HEADINGS.replace("\n", "|").split("|")) | st.text(max_size=20), max_size=8))
def test_a_string_stays_whole_and_its_title_is_taken_from_it(lines):
    document = as_document(text := "\n".join(lines))

    assert document.text == text
    assert all(word in text for word in document.title.split())


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("HOTĂRÂRE nr. 88 din 4 martie 2031 privind stupinele\nEMITENT\nGUVERNUL", None),
        ("Maa- ja metsätalousministeriön asetus mehiläisten pidosta\nMinisteriön päätöksellä säädetään:", None),
        ("Mesilate registreerimise alused\nMäärus kehtestatakse loomatauditõrje seaduse § 11 alusel.", None),
        ("Nařízení vlády o včelách\n§ 1\nChovatel ohlásí včelstva.", None),
        ("Vyhláška, kterou se mění vyhláška č. 1/2029 Sb., o včelách\nČl. I\nV § 2 zní:\na) úl,\nb) roj.", None),
        ("Bees Act 2031\nBees Act 2031\nNumber 9 of 2031\nBees Act 2031\nCONTENTS", None),
        ("Bees (Scotland) Act 2031\n2031 asp 11\nAn Act to protect bees.", None),
        ("Gesetz über die Haltung von Bienen\nGesetz über die Haltung von Bienen\n§ 1 Zweck", None),
        ("Bees Act 2030\n(Commencement No. 1) Order 2031", "Bees Act 2030 (Commencement No. 1) Order 2031"),
        (
            "Loi du 4 mars 2031 portant :\ncréation du registre ;\ninterdiction du sirop.\nTout apiculteur déclare.",
            "Loi du 4 mars 2031 portant : création du registre ; interdiction du sirop.",
        ),
        (
            "Bundesgesetz über Bienen\nvom 4. März 2031 (Stand am 1. Januar 2033)\nArt. 1",
            "Bundesgesetz über Bienen vom 4. März 2031",
        ),
    ],
)
def test_a_national_title_is_neither_missed_nor_cut_nor_doubled(text, title):
    assert find_title(text) == (title or text.partition("\n")[0])


@pytest.mark.parametrize(("group", "law"), [(group, law) for group in LAWS for law in LAWS[group]])
def test_national_laws_as_their_gazettes_print_them(group, law):
    document = read_bytes(re.sub("[«»]", "", law).replace("|", "\n").encode(), "law.txt")

    assert document.title.rstrip(".") == re.search("«(.*)»", law)[1].replace("|", " ").rstrip(".")
    assert (document.date, document.court) == ("2031-03-04" if group == "dated" else None, None)


@pytest.mark.parametrize(
    "text",
    [
        "Ley 47/2031, de 4 de marzo, de colmenas",
        "Decreto-Lei n.º 10-A/2031 de 4 de março",
        "Llei 2/2031, del 4 de març, de les arnes",
        "Regulamento (UE) n.o 12/2031 do Conselho, de 4 de março de 2031",
        "Lei n.º 46/31, de 4 de março",
        "12/2031. (III. 4.) Korm. rendelet a méhekről",
        "Legge regionale 4 marzo 2031, n. 10",
        "Décret n° 2031-12 du 04/03/2031 relatif aux élections du 1er mai 2031",
        "4 MARS 2031. - Arrêté modifiant l'arrêté du 5 juin 2029",
        "Commission Implementing Regulation (EU) 2031/1 of 4 March 2031⁴ on bees",
        "Gesetz über die Haltung von Bienen vom 4. März 2031",
        "Bienengesetz für das Land\nVom 4.3.2031\n§ 1",
        "Bees Act 2031\nAn Act to amend the Hives Act 2001.\n[4th March 2031]",
        "The Bees Order 2031\nMade - - 4th March 2031\nComing into force 1st May 2031\n",
    ],
)
def test_an_acts_own_date(text):
    assert own_date(text.partition("\n")[0], text) == "2031-03-04"


@pytest.mark.parametrize(
    "text",
    [
        "Covid-19 Decree 2020",
        "Covid-19 March 2020 Order",
        "SARS-CoV-2 Mai 2021 Verordnung",
        "Public Holiday (8 May 2031) Order 2031",
        "Referendum of 5 June 2031 (Expenses) Regulations 2031",
        "Act to commemorate 11 November 1918",
        "Order No 12 May 2031",
        "Regulation 7 Marine 2031",
        "Gesetz zur Änderung des Bienengesetzes vom 4. März 2031",
        "Verordnung zum Bienengesetz vom 4. März 2031",
        "Modifiche al testo unico di cui al decreto 4 marzo 2031, n. 361",
        "Grozījumi Ministru kabineta 2031. gada 4. marta noteikumos Nr. 12",
        "Décret relatif aux élections du 4 mars 2031",
        "Ley de modificación de la Ley 47/2031, de 4 de marzo",
        "Attuazione dell'articolo 3 del decreto legislativo 4 marzo 2031, n. 12",
        "Nařízení vlády o ochraně včel v období od 4. března 2031",
        "Briefwechsel vom 3. Mai 2032/9. Juni 2033 über die Erklärung vom 4. März 2031",
        "Bees Act 2031\nAs in force at 4 March 2031",
        "Bienengesetz für das Land\nStand: 4. März 2031",
        "Bees Act 2031\nAn Act to amend the Hives Act [4th March 2001]",
    ],
)
def test_no_date_is_better_than_a_wrong_one(text):
    assert own_date(text.partition("\n")[0], text) is None


@pytest.mark.parametrize("lang", KNOWN_LANGUAGES)
def test_no_language_gives_a_months_name_to_another_month(lang):
    dot = "." if lang == "hr" else ""
    for month, forms in enumerate(facts_of(lang).months, 1):
        assert {find_date(f"7{dot} {form} 2031") for form in forms} == {f"2031-{month:02}-07"}


def test_marks_of_footnotes_are_no_part_of_a_title():
    text = "ROZPORZĄDZENIE MINISTRA ZDROWIA¹) z dnia 4 marca 2031² w sprawie uli o powierzchni 1 m²"
    title = "ROZPORZĄDZENIE MINISTRA ZDROWIA z dnia 4 marca 2031 w sprawie uli o powierzchni 1 m²"
    assert read_bytes(text.encode(), "act").title == title

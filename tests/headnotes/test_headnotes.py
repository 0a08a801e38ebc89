import pytest
from support import ROOT, json_lines, run_cli

import lexrubric
from lexrubric.headnotes.issue import find_issue
from lexrubric.headnotes.outcome import find_outcome
from lexrubric.headnotes.wording import wording_of

REASONS = "\n".join(f"{number}. The evidence on that matter was heard over several days." for number in range(2, 60))


def found(find, text, lang="en"):
    span = find(text, wording_of(lang))
    return span and span.wording(text)


@pytest.mark.parametrize(
    ("lang", "before", "outcome", "after"),
    [
        ("en", 'The pipe was 3" wide. ', "This appeal is, therefore, dismissed.", ""),
        (
            "fi",
            "\nTuomiolauselma\nMuutokset tuomioon:\n",
            "Rangaistus alennetaan sakoksi.",
            "\nMuilta osin ei muuteta.",
        ),
        (
            "en",
            "60. ",
            "For these reasons, the appeal is dismissed with costs.",
            " The application for costs is refused.",
        ),
        ("en", "", "We therefore allow Civil Appeal No. 12 of 1999.", "\nI certify that this is a true copy."),
        ("en", "", "There will be judgment for the claimant.", " If I am wrong, the claim must be dismissed."),
        ("en", "", "I would dismiss the appeal.", "\nLORD ASH (dissenting)\nI would allow the appeal."),
        (
            "en",
            "On those grounds, the Court (First Chamber) hereby rules:\n1.\n",
            "Article 3 precludes such a tax.",
            "",
        ),
        ("fr", "PAR CES MOTIFS, la Cour :\n", "REJETTE le pourvoi ;", "\nCondamne la société aux dépens ;"),
        (
            "de",
            "",
            "Die Beschwerde wird abgewiesen.",
            "\nDie Gerichtskosten von Fr. 500.-- trägt der Beschwerdeführer.",
        ),
        (
            "fr",
            "",
            "Le recours est partiellement admis et la cause est renvoyée pour nouvelle décision sur ce point.",
            " Pour le surplus, le recours est rejeté.",
        ),
        ("en", "", "The appeal is allowed on the fine.", " The appeal is otherwise dismissed."),
        (
            "it",
            "Per questi motivi, la Corte dichiara:\n",
            "Lo Stato,\n—\nnon avendo agito, e\n—\ntacendo,\nha mancato.",
            "",
        ),
        ("fr", "LA COUR STATUE que :\n1. ", "La demande est accueillie.", "\n2. Aucune question n'est certifiée."),
        ("fr", "Par ces motifs,\nla Cour\ndit pour droit :\n", "L'article 3 ne viole pas la Constitution.", ""),
        ("fr", "", "Pour ces motifs, je rejetterais l'appel avec dépens.", ""),
        ("it", "P.Q.M.\n", "La Corte rigetta il ricorso.", "\nCosì deciso in Roma."),
    ],
)
def test_the_outcome_is_the_courts_own(lang, before, outcome, after):
    assert found(
        find_outcome,
        f"1. The first appeal was allowed by the High Court.\n{REASONS}\n{before}{outcome}{after}",
        lang,
    ) == " ".join(outcome.split())


@pytest.mark.parametrize(
    "ending",
    [
        "I therefore rejected the defendant’s assertion that the claim was barred.",
        "The claim that the buyer receive a further sum for the costs of the trial is rejected.",
        "Counsel submits that the appeal should be dismissed.",
        "Had the point been taken, I would have allowed the appeal.",
        "The appeal was dismissed by the Court of Appeal.",
        "The judge said: “The claim is dismissed.”",
        "The second ground of appeal therefore fails.",
        "I would allow the appeal.\nLORD ASH\nI would dismiss the appeal.",
        "I will hear counsel on the order.",
    ],
)
def test_no_outcome_is_better_than_a_wrong_one(ending):
    assert found(find_outcome, f"{REASONS}\n{ending}") is None


@pytest.mark.parametrize(
    ("lang", "issue"),
    [
        ("en", "The sole issue in this appeal is whether s. 3 of the Act binds a sub-tenant."),
        ("en", "The issues before us are: (a) whether notice was given; and (b) whether it was waived."),
        ("en", "This appeal concerns the meaning of “dwelling” in the Rent Act 1977."),
        ("fr", "Le litige porte sur le droit du recourant à une rente d'invalidité."),
        ("de", "Streitig und zu prüfen ist, ob die Kündigung vom 14. Mai 2019 missbräuchlich war."),
    ],
)
def test_the_issue(lang, issue):
    assert (
        found(
            find_issue, f"1. {issue.replace(' (a)', chr(10) + '(a)').replace(' (b)', chr(10) + '(b)')}\n{REASONS}", lang
        )
        == issue
    )


@pytest.mark.parametrize(
    "text",
    [
        f"In that case the main issue was whether a licence could be assigned at all.\n{REASONS}",
        f"Counsel submitted that the only question was whether the notice had been served.\n{REASONS}",
        f"This appeal concerns a large printing machine that stood in a warehouse.\n{REASONS}",
        f"{REASONS}\nThe question is whether the witness could see the gate from there.\n{REASONS * 2}",
    ],
)
def test_no_issue_is_better_than_a_wrong_one(text):
    assert found(find_issue, text) is None


def test_a_whole_headnote():
    text = (ROOT / "examples" / "judgment.txt").read_text("utf-8")
    note = lexrubric.headnote(text)

    assert note.areas[0].id == "land" and any("forfeiture" in one.phrase for one in note.catchphrases)
    assert note.issue.text.startswith("The question is whether a landlord who accepts rent")
    assert note.outcome.text == text[note.outcome.start : note.outcome.end] == "The appeal is dismissed with costs."
    assert [(act.name, act.provisions) for act in note.legislation] == [("Law of Property Act 1925", ("s 146",))]
    assert [(case.name, case.citations) for case in note.cases] == [("Matthews v Smallwood", ("[1910] 1 Ch 777",))]


def test_the_command():
    (record,) = json_lines(run_cli("headnote", ROOT / "examples" / "judgment.txt").stdout)
    printed = run_cli("headnote", ROOT / "examples" / "judgment.txt", "--format", "table").stdout

    assert {"areas", "catchphrases", "legislation", "cases", "issue", "outcome"} <= record.keys()
    assert "Law of Property Act 1925, s 146" in printed and "The appeal is dismissed with costs." in printed


def test_provisions_are_printed_once_and_in_the_acts_order():
    text = "See s 16 of the Bees Act 1980, s 16(3) of the Bees Act 1980 and s 4 of the Bees Act 1980."
    printed = run_cli("headnote", "-", "--lang", "en", "--format", "table", stdin=text.encode()).stdout
    assert "Bees Act 1980, s 4, s 16(3)\n" in printed

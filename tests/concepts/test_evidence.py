import random
from dataclasses import replace
from itertools import islice
from statistics import fmean

from concepts import toy_law
from hypothesis import given
from hypothesis import strategies as st
from support import SHARED, needs_shared

import lexrubric
from lexrubric import Document


def blanked(document, spans):
    for field, start, end in spans:
        text = getattr(document, field)
        document = replace(document, **{field: text[:start] + " " * (end - start) + text[end:]})
    return document


def drops(documents, **options):
    """The mean fall of a score when its evidence goes, and when as much other text goes."""
    rng, without_evidence, without_other = random.Random(0), [], []
    for document in documents:
        for concept in lexrubric.suggest(document, **options):
            spans = [(e.field, e.start, e.end) for e in concept.evidence]
            shown = {at for field, start, end in spans if field == "text" for at in range(start, end)}
            free = [at for at in range(len(document.text)) if at not in shown]
            size = min(sum(end - start for _, start, end in spans), len(free))
            first = rng.randrange(len(free) - size + 1)
            gone = set(free[first : first + size])
            other = replace(document, text="".join(" " if at in gone else c for at, c in enumerate(document.text)))
            for cut, falls in ((blanked(document, spans), without_evidence), (other, without_other)):
                left = {c.id: c.score for c in lexrubric.suggest(cut, threshold=0, evidence=False, **options)}
                falls.append(concept.score - left.get(concept.id, 0))
    return fmean(without_evidence), fmean(without_other)


def test_removing_the_evidence_lowers_the_score(toy_model):
    evidence, other = drops([Document(r["text"], r["title"], lang="en") for r in toy_law.acts(20, 2)], model=toy_model)
    assert evidence > 0.5
    assert evidence > 5 * other


@needs_shared
def test_removing_the_evidence_lowers_the_score_of_real_acts():
    evidence, other = drops(islice(lexrubric.read_all(SHARED / "data/eurlex57k/dev.en.jsonl.xz"), 0, None, 60))
    assert evidence > 0.15
    assert evidence > 5 * other


def test_a_heading_that_repeats_the_title_is_not_shown_twice():
    title = "Commission Regulation fixing the export refunds on white sugar"
    act = Document(f"{title.upper()}\n\nRefunds on exports of sugar shall be paid within a month.", title)
    shown = [e.text.lower() for concept in lexrubric.suggest(act, limit=1) for e in concept.evidence]
    assert shown.count(title.lower()) == 1


PIECES = st.sampled_from(["honey", "données", "e\u0301", "2016/679", "𝔘", "\ud800", "\0", "(", "”", ". ", "\n", " "])
TEXTS = st.lists(PIECES | st.text(max_size=5), max_size=40).map("".join)


@given(title=TEXTS, text=TEXTS, lang=st.sampled_from(["en", "fr", "el"]))
def test_evidence_always_quotes_the_document(title, text, lang):
    document = Document(text + " honey", title, lang=lang)
    for concept in lexrubric.suggest(document, limit=5, threshold=0):
        assert 1 <= len(concept.evidence) <= 3
        for passage in concept.evidence:
            assert passage.text
            assert getattr(document, passage.field)[passage.start : passage.end] == passage.text


def test_a_national_law_is_explained_by_marked_words_of_its_body():
    text = "Es gilt im ganzen Land.\nWer eine Apotheke betreiben will, braucht eine Erlaubnis.\nEs gilt ab morgen."
    found = lexrubric.suggest(Document(text, "Gesetz über die Apotheken", lang="de"))
    (pharmacy,) = [concept for concept in found if concept.label == "pharmacy"]
    (passage,) = [passage for passage in pharmacy.evidence if passage.field == "text"]

    assert passage.text == "Wer eine Apotheke betreiben will, braucht eine Erlaubnis."
    assert any("Apotheke" in text[start:end] for start, end in passage.marks)
    assert all(passage.start <= start < end <= passage.end for start, end in passage.marks)

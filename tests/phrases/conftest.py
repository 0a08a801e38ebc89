"""A small invented court. Its judgments are assembled from stock sentences, and its editors have clear habits."""

import random
from dataclasses import replace

import pytest
from support import ROOT, write_corpus

from lexrubric import Document, train_catchphrases

SUBJECTS = {
    "Landlord and tenant": ["standard rent", "mesne profits", "notice to quit", "security deposit", "rent review"],
    "Criminal law": ["dying declaration", "common intention", "hostile witness", "private defence", "alibi"],
    "Revenue": ["capital gain", "input credit", "excise duty", "assessment year", "depreciation"],
}
DISTRACTIONS = ["wooden table", "railway station", "rainy season", "post office", "morning train", "garden wall"]
SENTENCES = [
    "The question is whether the {} was rightly dealt with by the trial court.",
    "Learned counsel for the appellant relied on the {} in the written submissions.",
    "We have examined the {}, and we find no reason to disturb the finding.",
    "The respondent says that the {} is a matter for the statutory authority.",
    "Nothing on the record shows that the {} was ever in serious dispute.",
]


def write_judgment(number):
    chance = random.Random(number)
    subject = list(SUBJECTS)[number % len(SUBJECTS)]
    issues = chance.sample(SUBJECTS[subject], 3)
    mentioned = issues * 2 + chance.sample(DISTRACTIONS, 3) * 3
    chance.shuffle(mentioned)
    text = "\n\n".join(f"{at}. {chance.choice(SENTENCES).format(phrase)}" for at, phrase in enumerate(mentioned, 1))
    return subject, Document(text, id=f"case-{number}", lang="en", catchphrases=tuple(issues))


@pytest.fixture(scope="session")
def judgments():
    """Indexed by quotation. The first thirty are for training."""
    return [write_judgment(number)[1] for number in range(39)]


@pytest.fixture(scope="session")
def many_judgments():
    return [write_judgment(number)[1] for number in range(60)]


@pytest.fixture(scope="session")
def headed_judgments():
    """The same, each also indexed by a subject heading that its text never contains."""
    written = map(write_judgment, range(39))
    return [replace(judgment, catchphrases=(subject, *judgment.catchphrases)) for subject, judgment in written]


@pytest.fixture(scope="session")
def model_folder(judgments, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train_catchphrases(judgments[:30], folder, jobs=1)
    return folder


@pytest.fixture(scope="session")
def lease():
    return (ROOT / "examples" / "judgment.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    def write(documents):
        records = [{"id": d.id, "text": d.text, "catchphrases": list(d.catchphrases)} for d in documents]
        return write_corpus(tmp_path_factory.mktemp("corpus") / "judgments.jsonl", records)

    return write

"""The documented way from `collect` to a model that knows recent acts and their language, against the local server."""

import random

from eurlex.server import Cellar, Work, xhtml
from support import run_cli

import lexrubric
from lexrubric import Document

HONEY, SPACE_POLICY = "1907", "4185"
# Invented words, so that no dictionary has them.
WORDS = {"zorblag": "honey", "kvindrosz": "beehive", "plomtusz": "label", "fendrika": "jar", "gurmolat": "pollen"}


class Act(Work):
    def items(self, language):
        return {"xhtml": [xhtml(self.wording(language))]}

    def wording(self, language):
        rng, say = random.Random(self.celex), WORDS.get if language == "eng" else str
        articles = "".join(f"({n}) {' '.join(map(say, rng.sample(sorted(WORDS), 3)))}. " for n in range(101, 109))
        opening = (
            "Commission Implementing Regulation (EU)"
            if language == "eng"
            else "A Bizottság végrehajtási rendelete (EU)"
        )
        return f"{opening} 2031/{self.celex[-3:]}. {articles}"


def found(text, lang, **options):
    return [concept.id for concept in lexrubric.suggest(Document(text, lang=lang), limit=3, **options)]


def test_collected_acts_teach_their_language_and_their_indexing(tmp_path):
    acts = [
        Act(f"32031R{n:04}", "2031-03-05", (HONEY, SPACE_POLICY), languages=("eng", "hun")) for n in range(100, 140)
    ]
    corpus, model = tmp_path / "acts", tmp_path / "current"
    with Cellar(acts) as cellar:
        local = ("--endpoint", cellar.url, "--rate", 10_000)
        assert run_cli("collect", "--years", 2031, "--lang", "en,hu", "--output", corpus, *local).returncode == 0
    assert run_cli("train", "concepts", corpus, "--from", "shipped", "--output", model).returncode == 0

    law = "Törvény a zorblag értékesítéséről"
    assert HONEY not in found(law, "hu")
    assert HONEY in found(law, "hu", model=model)
    act = Act("32031R0900").wording("eng")
    assert SPACE_POLICY not in found(act, "en")
    assert SPACE_POLICY in found(act, "en", model=model)

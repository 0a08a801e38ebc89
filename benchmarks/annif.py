"""Annif as a peer: Omikuji Bonsai on words and pairs of words. It needs NLTK's `punkt_tab`."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Bench, Timing, timed

PROJECT = "eurovoc-en"
_CONFIGURATION = f"""[{PROJECT}]
name=EuroVoc
language=en
backend=omikuji
analyzer=snowball(english)
vocab=eurovoc
ngram=2
min_df=5
cluster_balanced=False
cluster_k=100
max_depth=3
"""


def records(path: Path) -> Iterator[dict]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


class Annif:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.folder = bench, bench.work / "annif"

    @property
    def trained(self) -> bool:
        return (self.folder / "data" / "projects" / PROJECT / "omikuji-model").is_dir()

    def run(self, *arguments: str | Path | int, repeat: int = 1) -> Timing:
        return timed([self.bench.peers / "bin" / "annif", *arguments], repeat=repeat, cwd=self.folder)

    def train(self, corpus: Path) -> Timing:
        self.folder.mkdir(exist_ok=True)
        (self.folder / "projects.cfg").write_text(_CONFIGURATION)
        concepts = records(self.bench.shared / "thesaurus" / "eurovoc.jsonl.xz")
        (self.folder / "vocab.tsv").write_text("".join(f"<{c['uri']}>\t{c['labels']['en']}\n" for c in concepts))
        self.run("load-vocab", "eurovoc", "vocab.tsv", "-L", "en", "-f")
        return self.run("train", PROJECT, self._corpus(corpus, "train.jsonl"), "-j", 0)

    def suggest(self, corpus: Path, output: Path) -> Timing:
        """Its ten best for each document, in the form that the scorer reads."""
        found = self.folder / "found.jsonl"
        timing = self.run("index", PROJECT, self._corpus(corpus, "test.jsonl"), "-O", found, "-f", "--no-include-doc")
        with output.open("w") as lines:
            for record, line in zip(records(corpus), found.read_text().splitlines(), strict=True):
                concepts = [
                    {"id": r["uri"].rpartition("/")[2], "score": r["score"]} for r in json.loads(line)["results"]
                ]
                print(json.dumps({"id": record["id"], "concepts": concepts}), file=lines)
        return timing

    def _corpus(self, corpus: Path, name: str) -> str:
        with (self.folder / name).open("w") as lines:
            for record in records(corpus):
                subjects = [{"uri": f"http://eurovoc.europa.eu/{label}"} for label in record["labels"]]
                print(json.dumps({"text": f"{record['title']} {record['text']}", "subjects": subjects}), file=lines)
        return name

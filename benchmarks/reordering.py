"""The CPU time of reordering beside that of spaCy's pass. It needs the `papers` extra and en_core_web_sm."""

import time

import sklearn.feature_extraction.text  # noqa: F401 (so that no row pays for the import)

import lexrubric
from benchmarks.harness import Bench, print_table
from lexrubric.papers.eurovoc.analysis import analyse, load_pipeline
from lexrubric.papers.eurovoc.configurations import CONFIGURATIONS, Configuration
from lexrubric.papers.eurovoc.inputs import Ordering

DOCUMENTS = 200


def run(bench: Bench) -> None:
    acts = [act for act in lexrubric.read_all(bench.data("eurlex57k/dev.en")) if act.year >= 2010][:DOCUMENTS]
    pipeline, started = load_pipeline("en"), time.process_time()
    analysis = analyse([act.text for act in acts], pipeline)
    spacy_seconds, seconds = time.process_time() - started, {}
    for name in CONFIGURATIONS:
        started = time.process_time()
        ordering = Ordering.fit(Configuration(name), acts, analysis, range(DOCUMENTS * 4 // 5), 0)
        for given in ordering.inputs(acts, analysis):
            given.text()
        seconds[name] = time.process_time() - started
    rows = [("spaCy's pass", spacy_seconds), *seconds.items(), ("all 15", sum(seconds.values()))]
    print_table(f"{len(acts)} acts, {sum(len(act.text) for act in acts):,} characters", ("Step", "CPU seconds"), rows)

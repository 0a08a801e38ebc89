"""Rerunning the EuroVoc paper: filters and splits, input configurations, fine-tuning, and the whole grid."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lexrubric.api.notices import report_failures
from lexrubric.api.reading import Inputs, read_all
from lexrubric.api.thesaurus import ThesaurusSource, open_thesaurus
from lexrubric.api.vocabularies import training_thesaurus
from lexrubric.document import Failure
from lexrubric.errors import UsageError, needs_extra
from lexrubric.papers.encoder.settings import Training, default_encoder
from lexrubric.papers.eurovoc import experiment as paper
from lexrubric.papers.eurovoc.configurations import Configuration

if TYPE_CHECKING:
    from lexrubric.models import StoredModel
    from lexrubric.papers.eurovoc.corpus import Corpus, Step
    from lexrubric.papers.eurovoc.measures import Score
    from lexrubric.thesaurus import Thesaurus

PathName = str | os.PathLike[str]


@dataclass(frozen=True)
class Prepared:
    steps: "Mapping[str, Sequence[Step]]"  # by language: what each filter left, then each split's size
    failures: Sequence[Failure]


def prepare(
    corpus: Inputs,
    output: PathName | None = None,
    *,
    lang: str | None = None,
    years: str = paper.PAPER_YEARS,
    min_documents: int = paper.PAPER_MIN_DOCUMENTS,
    seeds: Iterable[int] = paper.PAPER_SEEDS,
    thesaurus: ThesaurusSource = None,
) -> Prepared:
    """Filter and split each language. With `output`, write LANG/seed-N/{train,dev,test}.jsonl there."""
    from lexrubric.papers.eurovoc.corpus import Step, apply_filters, split, write_corpus

    span, vocabulary, read, seeds = paper.years_or_all(years), _thesaurus(thesaurus), _read(corpus, lang), list(seeds)
    steps = {}
    for code in [read.lang] if read.lang else read.languages():
        filtered = apply_filters(read.in_language(code), vocabulary, span, min_documents)
        steps[code] = filtered.steps
        for seed in seeds:
            for name, positions in split(filtered.documents, seed)._asdict().items():
                part = [filtered.documents[position] for position in positions]
                steps[code].append(Step.of(f"seed {seed}, {name}", part))
                if output is not None:
                    with _writing(output):
                        write_corpus(part, Path(output, code, f"seed-{seed}", f"{name}.jsonl"))
    return Prepared(steps, read.failures)


def encoder_inputs(
    corpus: Inputs,
    configuration: str,
    *,
    train: Inputs | None = None,
    lang: str | None = None,
    seed: int = 0,
    pipeline: str | None = None,
    vectors: PathName | None = None,
    cache: PathName | None = None,
) -> Iterator[tuple[str, str] | Failure]:
    """The id of each record and its whole text, in the order that an encoder would get it; then any failures.

    Word statistics come from `train`, or without it from the corpus itself.
    """
    from lexrubric.papers.eurovoc.inputs import Tools, compose

    chosen, tools = Configuration(configuration), Tools(pipeline, _path(vectors), _path(cache))
    read, learned = _read(corpus, lang), None if train is None else _read(train, lang)
    inputs = {}
    for code in read.languages():
        documents, teachers = read.in_language(code), learned.in_language(code) if learned else []
        composed = compose(chosen, teachers + documents, range(len(teachers or documents)), seed, tools)[1]
        inputs[code] = iter(composed[len(teachers) :])
    for document in read.documents:
        yield document.id, next(inputs[document.lang or "en"]).text()
    yield from (*read.failures, *(learned.failures if learned else ()))


def finetune(
    corpus: Inputs,
    output: PathName,
    *,
    dev: Inputs | None = None,
    configuration: str = "basic",
    encoder: str | None = None,
    revision: str | None = None,
    settings: Training | None = None,
    lang: str | None = None,
    seed: int = 0,
    pipeline: str | None = None,
    vectors: PathName | None = None,
    cache: PathName | None = None,
    thesaurus: ThesaurusSource = None,
    device: str | None = None,
    jobs: int | None = None,
) -> "tuple[StoredModel, Sequence[Failure]]":
    """Fine-tune an encoder and save it in `output`. After an interruption, the same call goes on.

    Without `dev`, a stratified tenth of the corpus decides when to stop.
    """
    from lexrubric.concepts.labelled import labelled
    from lexrubric.models import check_destination, save
    from lexrubric.papers.eurovoc.corpus import hold_out
    from lexrubric.papers.eurovoc.inputs import Tools, compose

    chosen, folder = Configuration(configuration), Path(output)
    check_destination(folder)
    with needs_extra("papers"):
        from lexrubric.papers.encoder import training
        from lexrubric.papers.encoder.pretrained import Pretrained

    read, held = _read(corpus, lang, jobs), None if dev is None else _read(dev, lang, jobs)
    if not lang and len(found := read.languages()) > 1:
        raise UsageError(
            f"The corpus is in {', '.join(found)}, and an encoder is tuned for one. Choose it with --lang."
        )
    code, vocabulary = read.lang or read.languages()[0], training_thesaurus(thesaurus, None)
    train, unusable = labelled(read.in_language(code), vocabulary, None, None)
    if held:
        held_out, more = labelled(held.in_language(code), vocabulary, None, None)
        unusable += more
    else:
        train, held_out = hold_out(train, seed)
    report_failures(unusable)
    pretrained = Pretrained.find(encoder or default_encoder(code), revision)
    if pipeline and Path(pipeline).is_dir():
        pipeline = str(Path(pipeline).resolve())  # the model will be used from other folders
    tools = Tools(pipeline, _path(vectors), _path(cache))
    ordering, inputs = compose(chosen, train + held_out, range(len(train)), seed, tools)
    checkpoint = folder / ".checkpoint"
    model = training.finetune(
        inputs[: len(train)],
        inputs[len(train) :],
        training.Recipe(ordering, pipeline),
        pretrained,
        settings or Training(),
        vocabulary,
        checkpoint,
        device,
        jobs,
    )
    save(model, folder)
    checkpoint.unlink()
    return model, (*read.failures, *(held.failures if held else ()), *unusable)


def run_experiment(
    file: PathName,
    output: PathName,
    *,
    languages: Sequence[str] = (),
    cache: PathName | None = None,
    device: str | None = None,
    jobs: int | None = None,
) -> "tuple[Sequence[Score], Sequence[Failure]]":
    """Run the cells of a TOML file that `output` lacks, and write the table, the plot and the worst documents."""
    experiment, folder = paper.read_experiment(Path(file)), Path(output)
    if unknown := set(languages) - {language.code for language in experiment.languages}:
        raise UsageError(f"{file} has no [languages.{min(unknown)}]. Add it, or give another --lang.")
    chosen = [language for language in experiment.languages if language.code in languages or not languages]
    for path in (path for language in chosen for path in (*language.corpus, language.vectors)):
        if path and not path.exists():  # now, not after the days that the languages before it take
            raise UsageError(f"{file} names {path}, which is missing. Paths are relative to that file.")
    with needs_extra("papers"):
        from lexrubric.papers.eurovoc.grid import Grid
        from lexrubric.papers.eurovoc.report import write_report

    vocabulary = _thesaurus(experiment.thesaurus)
    failures: list[Failure] = []
    with _writing(folder), needs_extra("papers"):
        for language in chosen:
            read = _read(language.corpus, language.code, jobs)
            failures += read.failures
            documents, known = read.in_language(language.code), _path(cache) or folder / "analysis.sqlite"
            place = folder / language.code
            Grid(experiment, language, documents, vocabulary, place, cache=known, device=device, jobs=jobs).run()
            scores = write_report(experiment, folder)
    return scores, failures


def _read(corpus: Inputs, lang: str | None, jobs: int | None = None) -> "Corpus":
    from lexrubric.papers.eurovoc.corpus import gather
    from lexrubric.text.language import checked_language

    read = gather(read_all(corpus, jobs=jobs), checked_language(lang))
    report_failures(read.failures)
    return read


def _thesaurus(source: ThesaurusSource) -> "Thesaurus":
    """The shipped names mark nothing as deprecated, but the shipped model knows what was replaced."""
    return training_thesaurus(None, None) if source is None else open_thesaurus(source)


def _path(name: PathName | None) -> Path | None:
    return None if name is None else Path(name)


@contextmanager
def _writing(folder: PathName) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"Cannot write to {folder}: {error.strerror}. Mend that and run again.") from error

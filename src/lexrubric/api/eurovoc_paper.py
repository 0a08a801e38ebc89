"""Rerunning the EuroVoc paper: filters and splits, input configurations, fine-tuning, and the whole grid."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexrubric.api.reading import Inputs, read_all
from lexrubric.api.thesaurus import ThesaurusSource, open_thesaurus
from lexrubric.api.vocabularies import training_thesaurus
from lexrubric.document import Failure
from lexrubric.errors import needs_extra
from lexrubric.papers.encoder.settings import Training
from lexrubric.papers.eurovoc import experiment as paper
from lexrubric.papers.eurovoc.configurations import Configuration

if TYPE_CHECKING:
    from lexrubric.models import StoredModel
    from lexrubric.papers.eurovoc.corpus import Corpus
    from lexrubric.papers.eurovoc.measures import Score
    from lexrubric.papers.eurovoc.preparing import Prepared
    from lexrubric.thesaurus import Thesaurus

PathName = str | os.PathLike[str]


def prepare(
    corpus: Inputs,
    output: PathName | None = None,
    *,
    lang: str | None = None,
    years: str = paper.PAPER_YEARS,
    min_documents: int = paper.PAPER_MIN_DOCUMENTS,
    seeds: Iterable[int] = paper.PAPER_SEEDS,
    thesaurus: ThesaurusSource = None,
) -> "Prepared":
    """Filter and split each language. With `output`, write LANG/seed-N/{train,dev,test}.jsonl there."""
    from lexrubric.papers.eurovoc.preparing import prepare_splits

    span, vocabulary = paper.years_or_all(years), _thesaurus(thesaurus)
    return prepare_splits(_read(corpus, lang), vocabulary, _path(output), span, min_documents, list(seeds))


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
    from lexrubric.papers.eurovoc.inputs import Tools
    from lexrubric.papers.eurovoc.preparing import composed_texts

    chosen, tools = Configuration(configuration), Tools(pipeline, _path(vectors), _path(cache))
    return composed_texts(_read(corpus, lang), None if train is None else _read(train, lang), chosen, seed, tools)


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
    from lexrubric.models import saving
    from lexrubric.papers.eurovoc.inputs import Tools

    chosen, tools = Configuration(configuration), Tools(pipeline, _path(vectors), _path(cache))
    with saving(Path(output)) as save:
        with needs_extra("papers"):
            from lexrubric.papers.eurovoc.finetuning import Finetuning

        finetuning = Finetuning(chosen, tools, settings or Training(), encoder, revision, seed, device, jobs)
        read, held_out = _read(corpus, lang, jobs), None if dev is None else _read(dev, lang, jobs)
        return finetuning.run(read, held_out, training_thesaurus(thesaurus, None), Path(output), save)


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
    from lexrubric.papers.eurovoc.running import run_file

    return run_file(
        Path(file), Path(output), _thesaurus, languages=languages, cache=_path(cache), device=device, jobs=jobs
    )


def _read(corpus: Inputs, lang: str | None, jobs: int | None = None) -> "Corpus":
    from lexrubric.papers.eurovoc.corpus import gather

    return gather(read_all(corpus, jobs=jobs), lang)


def _thesaurus(source: ThesaurusSource) -> "Thesaurus":
    """The shipped names mark nothing as deprecated, but the shipped model knows what was replaced."""
    return training_thesaurus(None, None) if source is None else open_thesaurus(source)


def _path(name: PathName | None) -> Path | None:
    return None if name is None else Path(name)

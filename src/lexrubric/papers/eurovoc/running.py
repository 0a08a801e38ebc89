"""Running an experiment's languages, one after the other, into one folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

from lexrubric.batch.reading import read_batch
from lexrubric.document import Failure
from lexrubric.errors import UsageError, needs_extra
from lexrubric.locking import writing_folder
from lexrubric.papers.eurovoc.corpus import gather
from lexrubric.papers.eurovoc.experiment import Experiment, Language, read_experiment
from lexrubric.papers.eurovoc.measures import Score
from lexrubric.papers.failures import writing_to
from lexrubric.thesaurus import Thesaurus


def run_file(
    file: Path,
    folder: Path,
    open_thesaurus: Callable[[Path | None], Thesaurus],
    *,
    languages: Sequence[str],
    cache: Path | None,
    device: str | None,
    jobs: int | None,
) -> tuple[Sequence[Score], Sequence[Failure]]:
    """Run the cells that `folder` lacks. The report is written again after each language."""
    experiment = read_experiment(file)
    chosen = _chosen_languages(experiment, languages, file)
    with needs_extra("papers"):
        from lexrubric.papers.eurovoc.grid import Grid
        from lexrubric.papers.eurovoc.report import write_report

    thesaurus, cache = open_thesaurus(experiment.thesaurus), cache or folder / "analysis.sqlite"
    failures: list[Failure] = []
    with writing_folder(folder), writing_to(folder), needs_extra("papers"):
        for language in chosen:
            corpus = gather(read_batch(language.corpus, jobs=jobs), language.code)
            failures += corpus.failures
            documents, place = corpus.in_language(language.code), folder / language.code
            Grid(experiment, language, documents, thesaurus, place, cache=cache, device=device, jobs=jobs).run()
            scores = write_report(experiment, folder)
    return scores, failures


def _chosen_languages(experiment: Experiment, codes: Sequence[str], file: Path) -> list[Language]:
    """A missing file is reported now, and not after the days that the languages before it take."""
    if unknown := set(codes) - {language.code for language in experiment.languages}:
        cause = f"{file} has no [languages.{min(unknown)}]."
        raise UsageError(cause, "Add it, or give another --lang.", code="bad-option")
    chosen = [language for language in experiment.languages if language.code in codes or not codes]
    for path in (path for language in chosen for path in (*language.corpus, language.vectors)):
        if path and not path.exists():
            message = f"{file} names {path}, which is missing. Paths are relative to that file."
            raise UsageError(message, code="missing-file")
    return chosen

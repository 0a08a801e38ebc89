"""Running one language's cells: each configuration on each seed's split."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lexrubric import __version__
from lexrubric.concepts.scoring import Ranking
from lexrubric.document import Document
from lexrubric.messages import log
from lexrubric.models import StoredModel, save
from lexrubric.papers.encoder.pretrained import Pretrained
from lexrubric.papers.encoder.settings import MAX_TOKENS
from lexrubric.papers.encoder.tokens import TokenBudget
from lexrubric.papers.eurovoc.analysis import Analysis, analyse, load_pipeline, pipeline_name
from lexrubric.papers.eurovoc.configurations import Configuration
from lexrubric.papers.eurovoc.corpus import Split, apply_filters, corpus_hash, split
from lexrubric.papers.eurovoc.experiment import WHOLE_TEXT, Experiment, Language
from lexrubric.papers.eurovoc.inputs import Input, Ordering
from lexrubric.papers.eurovoc.measures import COMMONEST, assigned, commonest_labels, measure
from lexrubric.papers.eurovoc.record import Record, file_hash, short_hash, thesaurus_identity
from lexrubric.parallel import slices
from lexrubric.thesaurus import Thesaurus
from lexrubric.thesaurus.packed import pack, unpack

_CHUNK = 256  # test documents scored at once
_ONE_ROUND_FROM = 5000  # training documents. Beyond them a second round gains little, and a grid has fifty cells


class Grid:
    """Making one checks it against the record of earlier runs in `folder`; `run` does the cells that are missing."""

    def __init__(
        self,
        experiment: Experiment,
        language: Language,
        documents: Sequence[Document],
        thesaurus: Thesaurus,
        folder: Path,
        *,
        cache: Path,
        device: str | None = None,
        jobs: int | None = None,
    ) -> None:
        self.experiment, self.language, self.thesaurus, self.record = experiment, language, thesaurus, Record(folder)
        self._cache, self._device, self._jobs = cache, device, jobs
        filtered = apply_filters(documents, thesaurus, experiment.years, experiment.min_documents, experiment.sample)
        self.documents = filtered.documents
        self.splits = {seed: split(self.documents, seed) for seed in experiment.seeds}
        reorders = any(_configuration(row).reorders for row in experiment.rows)
        self._pipeline = load_pipeline(language.code, language.pipeline) if reorders else None
        # The Hub's encoder may have moved on since the run began.
        earlier = self.record.facts()
        recorded = earlier.get("encoder revision") if earlier.get("encoder") == language.encoder else None
        self._pretrained = Pretrained.find(language.encoder, language.revision or recorded)
        self._pin()
        self.record.write("filters.json", [step._asdict() for step in filtered.steps])

    def run(self) -> None:
        for seed, parts in self.splits.items():
            train, test = (_at(self.documents, positions) for positions in (parts.train, parts.test))
            guesses = [commonest_labels(train)] * len(test)
            self.record.save_cell(COMMONEST, seed, measure(test, guesses, self.thesaurus))
            fitted: dict[str, Ordering] = {}  # a configuration and its -not twin share their statistics
            for row in self.experiment.rows:
                if self.record.cell(row, seed) is not None:
                    continue
                configuration = _configuration(row)
                analysis = self._analysis if configuration.reorders else None
                if configuration.order not in fitted:
                    fitted[configuration.order] = Ordering.fit(
                        configuration, self.documents, analysis, parts.train, seed, self.language.vectors
                    )
                self._run_cell(row, replace(fitted[configuration.order], configuration=configuration), analysis, parts)

    def _run_cell(self, row: str, ordering: Ordering, analysis: Analysis | None, parts: Split) -> None:
        inputs = list(ordering.inputs(self.documents, analysis))
        train, dev, test = (_at(inputs, positions) for positions in parts)
        place = self.record.folder / row / f"seed-{ordering.seed}"
        checkpoint = place.with_suffix(".checkpoint")
        if self.experiment.engine == "sparse":
            model, rankings = self._sparse(train, test, ordering.seed, cut=row != WHOLE_TEXT)
        else:
            model, rankings = self._encoder(train, dev, test, ordering, checkpoint, cut=row != WHOLE_TEXT)
        guesses = [labels for ranking in rankings for labels in assigned(ranking, model.manifest["concepts"])]
        cell = measure([given.document for given in test], guesses, self.thesaurus)
        if self.experiment.keep_models:
            save(model, place)
        self.record.save_cell(row, ordering.seed, cell | {"epochs": model.manifest.get("epochs")})
        checkpoint.unlink(missing_ok=True)
        figures = ", ".join(f"{level} {f1:.3f}" for level, f1 in cell["macro_f1"].items())
        log.info(f"{self.language.code}, {row}, seed {ordering.seed}: macro-F1 {figures}")

    def _sparse(
        self, train: list[Input], test: list[Input], seed: int, *, cut: bool
    ) -> tuple[StoredModel, Iterable[Ranking]]:
        from lexrubric.concepts import engine, training
        from lexrubric.concepts.training.options import TrainingOptions

        def shown(inputs: list[Input]) -> list[Document]:
            """With no id or date: the engine would make use of them, and the encoder gets neither."""
            fields = ((given.text("title"), given.text("text")) for given in inputs)
            kept = (self._budget.cut(title, text) if cut else (title, text) for title, text in fields)
            return [
                Document(text, title, lang=self.language.code, labels=given.document.labels)
                for given, (title, text) in zip(inputs, kept, strict=True)
            ]

        rounds = 1 if len(train) > _ONE_ROUND_FROM else None
        model = training.train(shown(train), self._names, TrainingOptions(rounds=rounds, seed=seed, jobs=self._jobs))
        scorer = engine.restore(model)
        return model, (scorer.rank(shown(test[chunk])) for chunk in slices(len(test), _CHUNK))

    def _encoder(
        self,
        train: list[Input],
        dev: list[Input],
        test: list[Input],
        ordering: Ordering,
        checkpoint: Path,
        *,
        cut: bool,
    ) -> tuple[StoredModel, Iterable[Ranking]]:
        from lexrubric.papers.encoder.scorer import EncoderScorer
        from lexrubric.papers.encoder.training import Recipe, finetune

        settings = self.experiment.training if cut else replace(self.experiment.training, max_tokens=MAX_TOKENS)
        recipe = Recipe(ordering, self.language.pipeline, self.language.analysed_characters)
        model = finetune(
            train, dev, recipe, self._pretrained, settings, self.thesaurus, checkpoint, self._device, self._jobs
        )
        scorer = EncoderScorer(model, self._device)
        return model, (scorer.rank_inputs(test[chunk]) for chunk in slices(len(test), _CHUNK))

    @cached_property
    def _analysis(self) -> Analysis:
        log.info(f"{self.language.code}: finding the sentences of {len(self.documents):,} documents.")
        texts = [document.text for document in self.documents]
        return analyse(texts, self._pipeline, cache=self._cache, limit=self.language.analysed_characters)

    @cached_property
    def _names(self) -> Thesaurus:
        """In the corpus's language, and with its labels only: the encoder can predict no others either."""
        labels = {label for document in self.documents for label in document.labels}
        names = unpack(pack(self.thesaurus, [self.language.code]))
        return replace(names, concepts={id: concept for id, concept in names.concepts.items() if id in labels})

    @cached_property
    def _budget(self) -> TokenBudget:
        return TokenBudget(self._pretrained.tokenizer(), self.experiment.training.max_tokens)

    def _pin(self) -> None:
        experiment, language = self.experiment, self.language
        ids = {
            seed: {name: [self.documents[position].id for position in part] for name, part in parts._asdict().items()}
            for seed, parts in self.splits.items()
        }
        facts: dict[str, Any] = {
            "thesaurus": thesaurus_identity(self.thesaurus),
            "corpus hash": corpus_hash(self.documents),
            **{f"split for seed {seed}": short_hash(parts) for seed, parts in ids.items()},
            "engine": f"sparse, lexrubric {__version__}" if experiment.engine == "sparse" else experiment.engine,
            "encoder revision": self._pretrained.revision,
            "vectors file": file_hash(language.vectors) if language.vectors else None,
            "analysed_characters": language.analysed_characters,
            "max_tokens": experiment.training.max_tokens,
            **(asdict(experiment.training) if experiment.engine == "encoder" else {}),
            **({"spaCy pipeline": pipeline_name(self._pipeline)} if self._pipeline else {}),
        }
        # A folder is known by its hash, so a run survives a move to another machine.
        self.record.pin(facts | {"encoder": "a folder" if Path(language.encoder).is_dir() else language.encoder})
        for seed, parts in ids.items():
            self.record.write(f"splits/seed-{seed}.json", parts)


def _configuration(row: str) -> Configuration:
    return Configuration("basic" if row == WHOLE_TEXT else row)


def _at(items: Sequence[Any], positions: Iterable[int]) -> list[Any]:
    return [items[position] for position in positions]

"""One fine-tuning on a user's corpus, outside the grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexrubric.batch.notices import report_failures
from lexrubric.concepts.labelled import labelled
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.models import StoredModel
from lexrubric.papers.encoder import training
from lexrubric.papers.encoder.pretrained import Pretrained
from lexrubric.papers.encoder.settings import Training, default_encoder
from lexrubric.papers.eurovoc.configurations import Configuration
from lexrubric.papers.eurovoc.corpus import Corpus, hold_out
from lexrubric.papers.eurovoc.inputs import Tools, compose
from lexrubric.thesaurus import Thesaurus


@dataclass(frozen=True)
class Finetuning:
    configuration: Configuration
    tools: Tools
    settings: Training
    encoder: str | None = None  # None for the paper's, in the corpus's language
    revision: str | None = None
    seed: int = 0
    device: str | None = None
    jobs: int | None = None

    def run(
        self,
        corpus: Corpus,
        dev: Corpus | None,
        thesaurus: Thesaurus,
        folder: Path,
        save: Callable[[StoredModel], None],
    ) -> tuple[StoredModel, Sequence[Failure]]:
        """The checkpoint lies in the model's `folder` until `save` has put the model there."""
        lang = _only_language(corpus)
        train, held_out, unusable = self._parts(corpus, dev, lang, thesaurus)
        pretrained = Pretrained.find(self.encoder or default_encoder(lang), self.revision)
        ordering, inputs = compose(self.configuration, train + held_out, range(len(train)), self.seed, self.tools)
        pipeline = self.tools.pipeline
        if pipeline and Path(pipeline).is_dir():
            pipeline = str(Path(pipeline).resolve())  # the model will be used from other folders
        checkpoint = folder / ".checkpoint"
        model = training.finetune(
            inputs[: len(train)],
            inputs[len(train) :],
            training.Recipe(ordering, pipeline),
            pretrained,
            self.settings,
            thesaurus,
            checkpoint,
            self.device,
            self.jobs,
        )
        save(model)
        checkpoint.unlink()
        return model, (*corpus.failures, *(dev.failures if dev else ()), *unusable)

    def _parts(
        self, corpus: Corpus, dev: Corpus | None, lang: str, thesaurus: Thesaurus
    ) -> tuple[list[Document], list[Document], list[Failure]]:
        """The documents to train on, those that decide when to stop, and those that cannot be used."""
        train, unusable = labelled(corpus.in_language(lang), thesaurus, None, None)
        if dev:
            held_out, more = labelled(dev.in_language(lang), thesaurus, None, None)
            unusable += more
        else:
            train, held_out = hold_out(train, self.seed)
        report_failures(unusable)
        return train, held_out, unusable


def _only_language(corpus: Corpus) -> str:
    if not corpus.lang and len(found := corpus.languages()) > 1:
        cause = f"The corpus is in {', '.join(found)}, and an encoder is tuned for one."
        raise UsageError(cause, "Choose it with --lang.", code="bad-option")
    return corpus.lang or corpus.languages()[0]

"""How an encoder is fine-tuned. The defaults are those of the paper's code."""

from dataclasses import dataclass, fields

from lexrubric.errors import UsageError

ENCODERS = {
    "en": "nlpaueb/legal-bert-base-uncased",
    "es": "dccuchile/bert-base-spanish-wwm-cased",
    "fr": "almanach/camembert-base",
    "it": "dbmdz/bert-base-italian-xxl-cased",
}
OTHER_LANGUAGES = "FacebookAI/xlm-roberta-base"
MIN_TOKENS, MAX_TOKENS = 16, 16_384


def default_encoder(lang: str) -> str:
    return ENCODERS.get(lang, OTHER_LANGUAGES)


@dataclass(frozen=True)
class Training:
    max_tokens: int = 512  # an input longer than the encoder's own limit is read in windows
    epochs: int = 100  # at most
    patience: int = 5  # epochs without a better dev score before stopping; the paper never stops early
    batch_size: int = 8
    learning_rate: float = 3e-5
    head_learning_rate: float = 1e-3  # the new output layer starts from nothing; the paper gives it 3e-5 too
    gradient_norm: float = 5.0

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) not in (int, field.type) or not 0 < value < float("inf"):
                kind = "whole number" if field.type is int else "number"
                raise UsageError(f"{field.name} is {value!r}. Give a {kind} above 0.", code="bad-option")
        if not MIN_TOKENS <= self.max_tokens <= MAX_TOKENS:
            raise UsageError(f"max_tokens is {self.max_tokens}. Give {MIN_TOKENS} to {MAX_TOKENS}.", code="bad-option")

"""Opening a pretrained encoder from the Hugging Face Hub or from a folder. Its own code, if any, is never run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers
import xxhash
from tokenizers import Tokenizer

from lexrubric.errors import UsageError
from lexrubric.papers.failures import one_line


@dataclass(frozen=True)
class Pretrained:
    name: str
    revision: str  # the Hub's commit, or a hash of the folder's files

    @classmethod
    def find(cls, name: str, revision: str | None = None) -> "Pretrained":
        """Settle which version `name` means today, so that a whole run uses that one."""
        if (folder := Path(name)).is_dir():
            digest = xxhash.xxh3_128()
            for file in sorted(file for file in folder.iterdir() if file.is_file() and file.name[0] != "."):
                digest.update(file.read_bytes())
            return cls(name, digest.hexdigest())
        with _opening(name):
            config = transformers.utils.cached_file(name, "config.json", revision=revision)
            if config is None:
                raise OSError("it has no config.json")
        return cls(name, Path(config).parent.name)  # the cache names each snapshot after its commit

    def tokenizer(self) -> Tokenizer:
        return self._open(transformers.AutoTokenizer).backend_tokenizer

    def model(self) -> Any:
        model = self._open(transformers.AutoModel, dtype="float32")
        if getattr(model.config, "is_encoder_decoder", False):
            raise UsageError(
                f"{self.name} is an encoder-decoder. Choose an encoder, such as a BERT or a Longformer.",
                code="unsupported-encoder",
            )
        return model

    def window(self) -> int:
        """The most tokens that it reads at once."""
        positions = getattr(self._open(transformers.AutoConfig), "max_position_embeddings", 0)
        # RoBERTa and its kin declare two positions that they cannot use, as in 514 and 4,098.
        usable = positions - 2 if positions % 8 == 2 else positions
        return int(min(usable if usable > 0 else 512, self._open(transformers.AutoTokenizer).model_max_length))

    def _open(self, kind: Any, **options: Any) -> Any:
        revision = None if Path(self.name).is_dir() else self.revision
        with _opening(self.name):
            return kind.from_pretrained(self.name, revision=revision, trust_remote_code=False, **options)


@contextmanager
def _opening(name: str) -> Iterator[None]:
    # Its report would list the pretraining head as unused, which is as it should be.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # the Hub's client, safetensors and tokenizers each raise their own
        raise UsageError(
            f"Cannot load the encoder {name} ({one_line(error)}). Check its name and the network, or give a folder.",
            code="missing-model",
        ) from error

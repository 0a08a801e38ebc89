"""An experiment's TOML file."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from lexrubric.errors import UsageError
from lexrubric.papers.encoder.settings import Training, default_encoder
from lexrubric.papers.eurovoc.configurations import CONFIGURATIONS, Configuration
from lexrubric.text.years import parse_years

PAPER_YEARS = "2010-2022"
PAPER_SEEDS = (0, 1, 2)
PAPER_MIN_DOCUMENTS = 10
WHOLE_TEXT = "whole-text"  # the row that is `basic` with no cut at 512 tokens


@dataclass(frozen=True)
class Language:
    code: str
    corpus: tuple[Path, ...]
    encoder: str
    revision: str | None
    pipeline: str | None
    vectors: Path | None
    analysed_characters: int | None


@dataclass(frozen=True)
class Experiment:
    engine: str
    languages: tuple[Language, ...]
    rows: tuple[str, ...]  # configurations, and perhaps WHOLE_TEXT
    seeds: tuple[int, ...]
    years: list[int] | None
    min_documents: int
    sample: int | None
    thesaurus: Path | None
    keep_models: bool
    training: Training


def years_or_all(text: str) -> list[int] | None:
    return None if text.strip().lower() == "all" else parse_years(text)


def read_experiment(path: Path) -> Experiment:
    """Paths in the file are relative to the file."""
    from lexrubric.readers.decoding import decode

    try:
        return _experiment(_Table(tomllib.loads(decode(path.read_bytes()))), path.parent)
    except OSError as error:
        code = "missing-file" if isinstance(error, FileNotFoundError) else "unreadable"
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the path.", code=code) from error
    except ValueError as error:
        raise UsageError(f"{path} is not TOML ({error}). Mend it.", code="damaged") from error
    except UsageError as error:
        raise UsageError(f"{path}: {error.cause}", error.remedy, code=error.code) from error


class _Table:
    """Settings that are checked as they are taken, so that a misspelt one is left over and reported."""

    def __init__(self, values: dict[str, Any], prefix: str = "") -> None:
        self.values, self._prefix = values, prefix
        self._known: list[str] = []

    def take(self, key: str, kind: type, default: Any = None) -> Any:
        self._known.append(key)
        return self._checked(key, self.values[key], kind, 1) if key in self.values else default

    def take_list(self, key: str, kind: type, default: Any = ()) -> tuple[Any, ...]:
        self._known.append(key)
        value = self.values.get(key, list(default))
        if not (items := value if isinstance(value, list) else [value]):
            raise UsageError(f"{self._prefix}{key} is missing or empty. Give one at least.", code="bad-option")
        return tuple(dict.fromkeys(self._checked(key, item, kind, 0) for item in items))

    def table(self, key: str) -> "_Table":
        return _Table(self.take(key, dict, {}), f"{self._prefix}{key}.")

    def finish(self) -> None:
        if unknown := sorted(self.values.keys() - self._known):
            raise UsageError(
                f"{self._prefix}{unknown[0]} is no setting. Choose from: {', '.join(self._known)}.", code="bad-option"
            )

    def _checked(self, key: str, value: Any, kind: type, least: int) -> Any:
        if type(value) is kind and (not isinstance(value, int) or kind is bool or least <= value < 2**31):
            return value
        if kind is float and type(value) is int:
            return float(value)
        wanted = {int: f"a whole number from {least}", float: "a number", bool: "true or false", dict: "a table"}
        raise UsageError(
            f"{self._prefix}{key} is {value!r}. Give {wanted.get(kind, 'text in quotation marks')}.", code="bad-option"
        )


def _experiment(table: _Table, folder: Path) -> Experiment:
    if (engine := table.take("engine", str, "encoder")) not in ("encoder", "sparse"):
        raise UsageError(f'engine is {engine!r}. Give "encoder" or "sparse".', code="bad-option")
    rows = tuple(Configuration(name).name for name in table.take_list("configurations", str, CONFIGURATIONS))
    training, languages = table.table("training"), table.table("languages")
    settings = {f.name: training.take(f.name, type(f.default), f.default) for f in fields(Training)}
    experiment = Experiment(
        engine=engine,
        languages=tuple(_language(code, languages.table(code), folder) for code in languages.values),
        rows=(*rows, WHOLE_TEXT) if table.take("whole_text", bool, False) else rows,
        seeds=table.take_list("seeds", int, PAPER_SEEDS),
        years=years_or_all(table.take("years", str, PAPER_YEARS)),
        min_documents=table.take("min_documents", int, PAPER_MIN_DOCUMENTS),
        sample=table.take("sample", int),
        thesaurus=folder / name if (name := table.take("thesaurus", str)) else None,
        keep_models=table.take("keep_models", bool, False),
        training=Training(**settings),
    )
    training.finish()
    table.finish()
    if not experiment.languages:
        raise UsageError(
            'it names no language. Add a table such as [languages.en], with corpus = "acts.jsonl".', code="bad-option"
        )
    return experiment


def _language(code: str, table: _Table, folder: Path) -> Language:
    def folder_or_name(name: str | None) -> Any:
        return str((folder / name).resolve()) if name and (folder / name).is_dir() else name

    if not code.isalpha():
        raise UsageError(f"{code!r} is no language. Give a code such as en.", code="bad-option")
    language = Language(
        code=code,
        corpus=tuple(folder / name for name in table.take_list("corpus", str)),
        encoder=folder_or_name(table.take("encoder", str, default_encoder(code))),
        revision=table.take("revision", str),
        pipeline=folder_or_name(table.take("pipeline", str)),
        vectors=folder / name if (name := table.take("vectors", str)) else None,
        analysed_characters=table.take("analysed_characters", int),
    )
    table.finish()
    return language

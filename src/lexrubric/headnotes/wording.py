"""How the courts of each language state an issue and an outcome. The patterns are in `wording.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lexrubric.text.finder import Finder

_NEVER = "Q(?!)"  # a first character makes the search quick


@dataclass(frozen=True)
class Wording:
    """`wording.toml` says what each pattern finds."""

    order_follows: re.Pattern[str]
    decision_heading: re.Pattern[str]
    disposal_word: Finder
    disposal: re.Pattern[str]
    weak_disposal: re.Pattern[str]
    not_disposal: re.Pattern[str]
    side_matter: re.Pattern[str]
    concluding: re.Pattern[str]
    dissent: re.Pattern[str]
    issue_word: Finder
    main_issue: re.Pattern[str]
    any_issue: re.Pattern[str]
    subject: re.Pattern[str]
    not_issue: re.Pattern[str]


@cache
def wording_of(lang: str | None) -> Wording:
    """A language that the file lacks gets patterns that find nothing."""
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).get(lang or "", {})
    parts = written.get("parts", {})

    def compiled(name: str) -> Any:
        patterns = [
            re.sub(r"<<(\w+)>>", lambda part: f"(?:{parts[part[1]]})", one) for one in written.get(name, [_NEVER])
        ]
        return Finder(patterns) if name.endswith("_word") else re.compile("|".join(patterns))

    return Wording(**{name: compiled(name) for name in Wording.__dataclass_fields__})

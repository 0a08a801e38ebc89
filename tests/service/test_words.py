"""The page's languages."""

import json
import re
from pathlib import Path

import pytest

import lexrubric.service

STATIC = Path(lexrubric.service.__file__).with_name("static")
WORDS = {file.stem: json.loads(file.read_bytes()) for file in (STATIC / "languages").iterdir()}


def shape(words):
    return {name: (type(text), set(re.findall(r"{\w+}", "".join(text)))) for name, text in words.items()}


@pytest.mark.parametrize("language", ["de", "es", "fr", "it"])
def test_each_language_has_every_phrase_with_the_same_blanks(language):
    assert shape(WORDS[language]) == shape(WORDS["en"])


def test_the_page_names_no_phrase_that_is_missing():
    source = "".join(file.read_text(encoding="utf-8") for file in STATIC.glob("*.*"))
    used = set(re.findall(r'(?:\bt\(|data-(?:t|label|hint)=)"([\w.-]+)"', source))
    assert len(used) > 100 and used <= WORDS["en"].keys()

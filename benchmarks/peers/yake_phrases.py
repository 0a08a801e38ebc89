"""YAKE's best 100 phrases for each judgment, in lexrubric's JSON Lines: yake_phrases.py CORPUS.jsonl.xz OUTPUT"""

import json
import lzma
import sys
from pathlib import Path

import yake

extractor = yake.KeywordExtractor(lan="en", n=3, top=100)
with lzma.open(sys.argv[1], "rt", encoding="utf-8") as corpus, Path(sys.argv[2]).open("w", encoding="utf-8") as output:
    for judgment in map(json.loads, corpus):
        phrases = [{"phrase": phrase} for phrase, _ in extractor.extract_keywords(judgment["text"])]
        output.write(json.dumps({"id": judgment["id"], "catchphrases": phrases}) + "\n")

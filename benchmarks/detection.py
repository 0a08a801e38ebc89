"""Language detection beside CLD2, on titles and on whole texts."""

import json
import subprocess
import time

from benchmarks.annif import records
from benchmarks.harness import Bench, print_table
from lexrubric.text.language import detect_language


def run(bench: Bench) -> None:
    detect_language("The table is loaded before the clock starts.")
    rows = []
    for corpus, field in (("national/test", "title"), ("national/test", "text"), ("acquis/test", "text")):
        known = [record for record in records(bench.data(corpus)) if record[field]]
        texts, languages = [record[field] for record in known], [record["lang"] for record in known]
        started = time.process_time()
        ours = list(map(detect_language, texts)), time.process_time() - started
        peer = json.loads(subprocess.check_output(bench.peer("cld2_languages.py"), input=json.dumps(texts).encode()))
        for detector, (answers, seconds) in (("lexrubric", ours), ("CLD2", peer)):
            right = sum(answer == lang for answer, lang in zip(answers, languages, strict=True)) / len(texts)
            wrong = 1 - right - answers.count(None) / len(texts)
            rows.append([f"`{corpus}`, {field}s", detector, right, abs(wrong), round(seconds / len(texts) * 1e6)])
    print_table("Language detection", ("texts", "detector", "right", "wrong", "µs a text"), rows)

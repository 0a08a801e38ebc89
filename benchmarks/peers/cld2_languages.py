"""cld2_languages.py: a JSON list of texts in, their languages and the CPU seconds out."""

import json
import re
import sys
import time

import pycld2

REJECTED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")


def detect(text):
    if len(text) > 1800:
        text = " ".join(text[at : at + 600] for at in (0, len(text) // 4, len(text) // 2))
    sure, _, guesses = pycld2.detect(REJECTED.sub(" ", text), isPlainText=True)
    code = guesses[0][1]
    if code in ("bs", "sr") and not re.search("[а-я]", text):
        return "hr"
    return code if sure and code != "un" else None


texts = json.load(sys.stdin)
started = time.process_time()
json.dump([list(map(detect, texts)), time.process_time() - started], sys.stdout)

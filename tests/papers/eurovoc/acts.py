"""The sentences of the test corpus."""

import re

# EuroVoc: data protection, milk and sea fishing, each in a domain of its own.
TOPICS = {
    "5181": "Personal data need consent.",
    "1565": "Dairy farms sell milk.",
    "2308": "Trawlers catch herring offshore.",
}
FILLER = [
    "This regulation shall apply tomorrow.",
    "The committee gave its opinion.",
    "Member states shall report yearly.",
    "The annex is replaced.",
    "The measures are binding.",
]
WORDS = sorted(set(re.findall(r"\w+", " ".join([*TOPICS.values(), *FILLER, "done"]).lower())))

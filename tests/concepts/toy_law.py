"""A small invented body of law, whose labels follow from its wording."""

import json
import random

from support import write_corpus

# id: English name, French name, microthesaurus, what acts on it talk about
SUBJECTS = {
    "1": ("fishing quota", "quota de pêche", "5641", "vessel cod herring catch trawler landing"),
    "2": ("data protection", "protection des données", "3236", "controller consent privacy processor erasure breach"),
    "3": ("air safety", "sécurité aérienne", "4826", "aircraft pilot airworthiness runway cockpit flight"),
    "4": ("excise duty", "accise", "2446", "tobacco alcohol warehouse stamp distillery levy"),
    "5": ("waste recycling", "recyclage des déchets", "5206", "landfill packaging compost scrap bottle collection"),
    "6": ("parental leave", "congé parental", "4416", "mother father birth childcare employer adoption"),
}
UNSEEN = {"7": ("orbital debris", "débris orbitaux", "4826", "")}
RETIRED = "90"  # replaced by "2"
FILLER = (
    "This Regulation shall enter into force on the day after its publication.",
    "The measures provided for are in accordance with the opinion of the committee.",
    "Member States shall inform the Commission of the provisions that they adopt.",
    "The Commission shall review this Regulation within five years.",
    "References to the repealed act shall be read as references to this one.",
)


def sentence_on(subject, rng):
    one, two, three = rng.sample(SUBJECTS[subject][3].split(), 3)
    return f"The authority shall supervise each {one} and {two} with regard to the {three}."


def act(number, subjects, rng):
    sentences = [sentence_on(subject, rng) for subject in subjects for _ in range(3)] + rng.sample(FILLER, 3)
    rng.shuffle(sentences)
    title = f"Regulation number {number} on {SUBJECTS[subjects[0]][0]}"
    return {"id": f"act-{number}", "lang": "en", "title": title, "text": "\n".join(sentences), "labels": subjects}


def acts(count, seed=0):
    rng = random.Random(seed)
    return [act(1000 * seed + number, rng.sample(sorted(SUBJECTS), rng.choice([1, 2])), rng) for number in range(count)]


def write_thesaurus(folder):
    def concept(id, english, french, code, **more):
        labels = {"en": english, "fr": french}
        return {"id": id, "uri": f"http://example.org/law/{id}", "labels": labels, "microthesauri": [code], **more}

    concepts = [concept(id, *row[:3]) for id, row in (SUBJECTS | UNSEEN).items()]
    concepts += [concept(RETIRED, "data secrecy", "secret des données", "3236", deprecated=True, replaced_by=["2"])]
    codes = {row[2] for row in SUBJECTS.values()}
    for name, group_codes in (("microthesauri", codes), ("domains", {code[:2] for code in codes})):
        groups = [
            {"code": c, "uri": f"http://example.org/{name}/{c}", "labels": {"en": f"group {c}"}} for c in group_codes
        ]
        (folder / f"{name}.json").write_text(json.dumps(groups))
    return write_corpus(folder / "law.jsonl", concepts)

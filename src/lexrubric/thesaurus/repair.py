"""Making a thesaurus safe to walk: no link leads nowhere, and none leads in a circle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lexrubric.thesaurus.vocabulary import Thesaurus

Link = tuple[str, str]


def repaired(thesaurus: Thesaurus) -> tuple[Thesaurus, list[str]]:
    """The thesaurus without its odd links, and a phrase for each kind of oddity."""
    concepts = dict(thesaurus.concepts)
    dangling: list[Link] = []
    circular: list[Link] = []
    for relation in ("broader", "related", "replaced_by"):
        links = {id: targets for id, concept in concepts.items() if (targets := getattr(concept, relation))}
        missing = [
            (source, target) for source, targets in links.items() for target in targets if target not in concepts
        ]
        closing = [] if relation == "related" else _closing_circles(links)
        for source, target in missing + closing:
            kept = [other for other in getattr(concepts[source], relation) if other != target]
            concepts[source] = replace(concepts[source], **{relation: kept})  # type: ignore[arg-type]
        dangling += missing
        circular += closing
    unnamed = [concept.id for concept in concepts.values() if not concept.labels and not concept.deprecated]
    found = {
        "links to concepts that the file lacks": [" -> ".join(link) for link in dangling],
        "links that close a cycle, now cut": [" -> ".join(link) for link in circular],
        "concepts with no label": unnamed,
    }
    oddities = [f"{kind} ({len(cases):,}, such as {cases[0]})" for kind, cases in found.items() if cases]
    return replace(thesaurus, concepts=concepts), oddities


def _closing_circles(links: Mapping[str, Sequence[str]]) -> list[Link]:
    """The back edges of a depth-first walk, which has its own stack because a hierarchy may be very deep."""
    closing = []
    on_path: dict[str, bool] = {}
    for root in links:
        if root in on_path:
            continue
        on_path[root] = True
        path = [(root, iter(links[root]))]
        while path:
            source, targets = path[-1]
            if (target := next(targets, None)) is None:
                on_path[source] = False
                path.pop()
            elif on_path.get(target):
                closing.append((source, target))
            elif target in links and target not in on_path:
                on_path[target] = True
                path.append((target, iter(links[target])))
    return closing

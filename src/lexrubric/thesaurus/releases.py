"""Moving from one release of a thesaurus to the next, without losing what the new file leaves unsaid."""

from dataclasses import replace

from lexrubric.thesaurus.vocabulary import Concept, Thesaurus


def is_excerpt(release: Thesaurus, earlier: Thesaurus) -> bool:
    """No release drops half of its concepts: a file that lacks so many is a part, not a successor."""
    current = [concept.id for concept in earlier.concepts.values() if not concept.deprecated]
    return 2 * sum(concept_id in release.concepts for concept_id in current) < len(current)


def carried_over(release: Thesaurus, earlier: Thesaurus) -> Thesaurus:
    """The release, with the earlier languages, links and replacements that it has nothing to say on.

    Concepts that it lacks keep their names, since models and corpora still use them, and are retired
    unless the file is an excerpt.
    """
    excerpt = is_excerpt(release, earlier)
    new = release.concepts.values()
    unsaid = [name for name in ("broader", "related") if not any(getattr(concept, name) for concept in new)]
    with_synonyms = {lang for concept in new for lang in concept.alt_labels}

    def merged(concept: Concept, old: Concept) -> Concept:
        synonyms = {lang: terms for lang, terms in old.alt_labels.items() if lang not in with_synonyms}
        reversed_since = any(release.current(successor) == concept.id for successor in old.replaced_by)
        successors = concept.replaced_by or (() if reversed_since else old.replaced_by)
        return replace(
            concept,
            labels={**old.labels, **concept.labels},
            alt_labels={**synonyms, **concept.alt_labels},
            microthesauri=concept.microthesauri or old.microthesauri,
            deprecated=concept.deprecated or bool(successors),
            replaced_by=successors,
            **{name: getattr(old, name) for name in unsaid},
        )

    concepts = {c.id: merged(c, earlier.concepts[c.id]) if c.id in earlier.concepts else c for c in new}
    for old in earlier.concepts.values():
        if old.id not in concepts:
            concepts[old.id] = old if excerpt else replace(old, deprecated=True, broader=(), related=())
    return Thesaurus(
        release.name,
        f"{earlier.version.partition(' + ')[0]} + part of {release.version}" if excerpt else release.version,
        concepts,
        {**earlier.microthesauri, **release.microthesauri},
        {**earlier.domains, **release.domains},
    )

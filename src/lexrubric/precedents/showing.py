"""An indexed case, with what it cites and what cites it."""

from collections.abc import Iterable, Iterator

from lexrubric.document import Document, Evidence, Failure, LinkedCase, Links, Result
from lexrubric.errors import InputError
from lexrubric.precedents.index import DOCUMENTS, Index
from lexrubric.precedents.naming import keys_named
from lexrubric.precedents.search import Search
from lexrubric.precedents.task import as_query
from lexrubric.text.language import checked_language

_NAMED_IN_MESSAGE = 5


def shown_cases(
    index: Index, ids: Iterable[str], query: Document | None, lang: str | None
) -> Iterator[Result | Failure]:
    """An id may also be a case's name or citation. With a `query`, the passage that answers it is given too."""
    search = None if query is None else Search(index, as_query(query, index, None))
    lang = checked_language(lang) or (search.document.lang if search else None)
    for id in ids:
        try:
            yield _shown(index, _key_of(index, id, lang), search)
        except InputError as error:
            yield Failure.of(error, id, "")


def _shown(index: Index, key: int, search: Search | None) -> Result:
    case = index.stored([key], with_text=True)[key].document
    passage = search.passages(search.snapshot.positions[key], case)[1] if search else None
    return Result(case, index.name, links=Links(_cites(index, key, case.text), _cited_by(index, key), passage))


def _key_of(index: Index, id: str, lang: str | None) -> int:
    if (key := index.key_of(id, lang)) is not None:
        return key
    named = {
        stored.document.id: stored.document.title
        for stored in index.stored(keys_named(index, id), with_text=False).values()
    }
    if len(named) == 1 and (key := index.key_of(next(iter(named)), lang)) is not None:
        return key
    if named:
        some = "; ".join(f"{id} ({title})" for id, title in list(named.items())[:_NAMED_IN_MESSAGE])
        raise InputError(f"several cases in the index have that name. Give an id: {some}.", code="ambiguous-name")
    raise InputError(
        "the index has no case with that id, name or citation. Search it with `similar`.", code="unknown-document"
    )


def _cites(index: Index, key: int, text: str) -> tuple[LinkedCase, ...]:
    """Those in the index first, and otherwise the most cited first."""
    rows = index.select(
        """SELECT id, coalesce(name, nullif(title, '')), citations, date, start, end
        FROM cited LEFT JOIN links USING (key, number) LEFT JOIN documents ON documents.key = target
        WHERE cited.key = ? ORDER BY id IS NULL, number""",
        key,
    )
    return tuple(
        LinkedCase(id, name, tuple(citations.splitlines()), date, (Evidence("text", start, end, text[start:end]),))
        for id, name, citations, date, start, end in rows
    )


def _cited_by(index: Index, key: int) -> tuple[LinkedCase, ...]:
    """The latest first."""
    versions = "SELECT key FROM details WHERE work = (SELECT work FROM details WHERE key = ?)"
    rows = index.select(
        f"""SELECT id, nullif(title, ''), citation, date FROM {DOCUMENTS}
        WHERE key IN (SELECT key FROM links WHERE target IN ({versions})) GROUP BY work ORDER BY date DESC, id""",
        key,
    )
    return tuple(LinkedCase(id, name, (citation,) if citation else (), date) for id, name, citation, date in rows)

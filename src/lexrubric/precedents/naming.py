"""Finding a case by its name or citation."""

from lexrubric.citations.cases import case_citations, name_key, parties_of
from lexrubric.precedents.index import DOCUMENTS, Index
from lexrubric.precedents.links import BY_CITATION, BY_NAME, handles_of

_LONGEST = 200  # characters of a query that may be a name
_MOST_NAMESAKES = 5


def keys_named(index: Index, query: str) -> list[int]:
    """The documents that a short query names: by id or citation, else by the whole name, else by words of it."""
    query = " ".join(query.split()).strip(".?") if len(query) <= _LONGEST else ""
    if not query:
        return []
    spans = case_citations(query)
    name = query[: spans[0].start] if spans else query
    handles = handles_of(name, [query, *(span.wording(query) for span in spans)])
    is_name = len(parties_of(name)) == 2 or all(word[0].isupper() for word in name.split() if len(word) > 3)
    if not query.isalpha() and (keys := index.keys_where("id", query)):
        return keys
    for sureness in (BY_CITATION, BY_NAME) if is_name else (BY_CITATION,):
        wanted = [handle for handle in handles if handles[handle] == sureness]
        if keys := [key for one in wanted for (key,) in index.select("SELECT key FROM handles WHERE handle = ?", one)]:
            return keys
    if not is_name or not (words := set(name_key(name).split())):
        return []
    rows = index.select(
        f"SELECT key, title, work FROM {DOCUMENTS} WHERE title LIKE ? LIMIT 2000", f"%{max(words, key=len)}%"
    )
    named = [
        (key, work)
        for key, title, work in rows
        if len(parties_of(title)) == 2 and words <= set(name_key(title).split())
    ]
    return [key for key, _ in named] if len({work for _, work in named}) <= _MOST_NAMESAKES else []

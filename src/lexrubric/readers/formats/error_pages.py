"""What a browser or a download script saves under an act's name when the server did not send the act."""

import re

from lexrubric.errors import InputError
from lexrubric.readers.metadata.title import find_title

_LONGEST = 2000  # characters; no error page says more, once its menus are gone
_TOP_LINES = 8
_ERROR_WORDS = (
    r"(?i)\b(?:error|erreur|errore|fehler|http|status)\W{0,3}[345]\d\d|^\W*[345]\d\d\W+[a-z]"
    r"|^\W*(?:error|erreur|errore|fehler|fout|not found|forbidden)\b|access denied|internal server error"
    r"|(?:page|file|document|resource|url) (?:\S+ ){0,4}(?:not (?:be )?found|does not exist)"
    r"|(?:service|temporarily) unavailable|under maintenance|too many requests|bad gateway|just a moment|captcha"
    r"|request (?:rejected|blocked|could not be)|(?:enable|requires?) javascript|javascript is (?:required|disabled)"
    r"|not a robot|you(?: are|'re) (?:a )?human|session (?:has )?expired|page (?:introuvable|non trouvée)"
    r"|seite (?:\w+ )?nicht gefunden|p[aá]gina (?:non trovata|niet gevonden|(?:no|não) encontrada)|nie znaleziono"
)
_SERVER_REPLY = (
    r"(?i)\s*(?:HTTP/[\d.]+ [2-5]\d\d|(?:error:? )?[45]\d\d\W+(?:not found|forbidden|bad |internal|service|too many)"
    r"|(?:not found|forbidden|access denied|too many requests|internal server error)\W*$"
    r"|Resource \[.*not found|None of the requests returned|cellar identifier .* does not hold|Illegal accept header)"
)


def error_page(says: str) -> InputError:
    return InputError(
        f"an error page, not a legal text ({' '.join(says.split())[:100]!r}). Download it again.", code="error-page"
    )


def only_metadata() -> InputError:
    return InputError("a metadata notice with no legal text. Download the document itself.", code="only-metadata")


def refuse_server_reply(text: str) -> None:
    """For plain text, which may speak of errors and is refused only if it opens as a server does."""
    if len(text) < _LONGEST and re.match(_SERVER_REPLY, text):
        raise error_page(text)


def refuse_error_page(tab_title: str, text: str) -> None:
    """For a web page. One that is headed as an act is refused only for what its tab says."""
    if len(text) >= _LONGEST:
        return
    top = [] if find_title(text) else text.split("\n")[:_TOP_LINES]
    for line in (tab_title, *top):
        if re.search(_ERROR_WORDS, line[:200]):
            raise error_page(line)

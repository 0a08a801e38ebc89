"""Asking Cellar's SPARQL service, and telling a whole answer from part of one."""

import csv
import io
import textwrap

import orjson

from lexrubric.eurlex.client import Client, Overlong, Reply, Unavailable

Row = dict[str, str]  # a variable that is unbound is missing

_PREFIXES = """PREFIX cdm: <http://publications.europa.eu/ontology/cdm#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
PREFIX lang: <http://publications.europa.eu/resource/authority/language/>
PREFIX type: <http://publications.europa.eu/resource/authority/resource-type/>
"""


def select(client: Client, query: str) -> list[Row]:
    return parse_rows(client.post_query(_PREFIXES + textwrap.dedent(query)))


def quoted(text: str) -> str:
    """A SPARQL string. JSON's escapes are SPARQL's too."""
    return orjson.dumps(text).decode()


def parse_rows(reply: Reply) -> list[Row]:
    """Virtuoso sends part of a result in valid form, and can send an error under status 200."""
    where = reply.url
    partial = Overlong(
        f"{where} keeps giving partial results, even to small queries. Try again later.", code="service-fault"
    )
    if reply.status == 206 or "x-sql-state" in reply.headers or "x-sparql-maxrows" in reply.headers:
        raise partial
    if reply.body.lstrip().startswith(b"Virtuoso"):
        error = reply.body.strip().splitlines()[0][:160].decode(errors="replace")
        kind = Overlong if "S1T" in error or "time" in error.lower() else Unavailable
        raise kind(f"{where} refused a query ({error}). Try again later.", code="service-fault")
    if reply.status == 200 and reply.media_type == "text/csv":
        rows = csv.DictReader(io.StringIO(reply.body.decode("utf-8-sig", "replace"), newline=""))
        return [{name: value for name, value in row.items() if value} for row in rows]
    if reply.status >= 500 or reply.status in (401, 403):
        raise reply.failure()
    if reply.status != 200 or not reply.body.lstrip().startswith(b"{"):
        raise Unavailable(
            f"{reply.url} gave no SPARQL result (HTTP {reply.status}). Check the endpoint.", code="bad-endpoint"
        )
    try:
        bindings = orjson.loads(reply.body)["results"]["bindings"]
        return [{name: term["value"] for name, term in row.items()} for row in bindings]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise partial from error

"""A service that is slow, busy, partial or hostile to scripts."""

import json
import re
import socket
import time
from datetime import date
from email.utils import formatdate

import pytest
from eurlex.collecting import acts, gather, ids, records
from eurlex.server import RESULTS, Answer, Cellar, Work
from support import run_cli

from lexrubric.api.collecting import collect
from lexrubric.errors import InputError
from lexrubric.eurlex import client
from lexrubric.eurlex.client import Client, Unavailable

CHALLENGES = [
    Answer(202, headers={"x-amzn-waf-action": "challenge"}),
    Answer(200, b"<html><script>awsWafCookieDomainList = []</script>Wait</html>", {"Content-Type": "text/html"}),
]


def halved(answer, status=200, headers=None):
    result = json.loads(answer.body)
    rows = result["results"]["bindings"]
    del rows[len(rows) // 2 :]
    return Answer(status, json.dumps(result).encode(), {"Content-Type": RESULTS} | (headers or {}))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda answer: halved(answer, 206),
        lambda answer: halved(answer, headers={"X-SQL-State": "S1TAT"}),
        lambda answer: halved(answer, headers={"X-SPARQL-MaxRows": "12"}),
        lambda answer: answer._replace(body=answer.body[:-9]),
        lambda answer: Answer(200, b"Virtuoso S1T00 Error SR171: Transaction timed out"),
        lambda answer: Answer(504),
    ],
)
def test_a_partial_result_is_asked_for_in_smaller_pieces(tmp_path, spoil):
    def limit_rows(request, proper):
        if request.query and len(json.loads((answer := proper()).body)["results"]["bindings"]) > 12:
            return spoil(answer)

    works = [*acts(14), *(Work(f"32020D{n:04}", "2020-07-01") for n in range(14))]
    with Cellar(works, limit_rows) as cellar:
        gather(cellar, tmp_path)

    assert ids(tmp_path) == sorted(work.celex for work in works)
    assert {len(record["labels"]) for record in records(tmp_path)} == {2}


def test_a_list_that_ends_early_with_no_sign_is_caught_by_the_count(tmp_path):
    def lose_long_windows(request, proper):
        if "ORDER BY" in request.query:
            start, end = map(date.fromisoformat, re.findall(r"\d{4}-\d\d-\d\d", request.query))
            return halved(proper()) if (end - start).days > 100 else None

    with Cellar(acts(12), lose_long_windows) as cellar:
        assert gather(cellar, tmp_path).collected == 12


def test_results_that_stay_partial_are_an_error(tmp_path):
    with (
        Cellar(acts(3), lambda request, proper: halved(proper(), 206)) as cellar,
        pytest.raises(InputError, match="partial results"),
    ):
        gather(cellar, tmp_path)


@pytest.mark.parametrize(
    "fault",
    [
        Answer(429),
        Answer(502),
        Answer(503, b"<html><title>Web Site Under Maintenance</title></html>"),
        Answer(200, b"<html><title>Web Site Under Maintenance</title>Sorry</html>", {"Content-Type": "text/html"}),
        Answer(500, b"Virtuoso 40001 Error SR172: Transaction deadlock"),
        Answer(200, b"<html><body><p>The te", {"Content-Length": 999, "Content-Type": "text/html"}),
    ],
)
def test_a_passing_fault_is_retried(tmp_path, fault):
    with Cellar(acts(2)) as cellar:
        cellar.fault = lambda *_: fault if len(cellar.log) % 3 else None
        gather(cellar, tmp_path)
    assert [record["text"].strip() for record in records(tmp_path)] == [
        f"The text of 32020R000{n} in eng." for n in (0, 1)
    ]


@pytest.mark.parametrize("pause", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured(tmp_path, pause):
    with Cellar(acts(1)) as cellar:
        cellar.fault = lambda *_: Answer(429, headers={"Retry-After": pause()}) if len(cellar.log) == 1 else None
        gather(cellar, tmp_path)
    assert cellar.log[1].time - cellar.log[0].time >= 0.99


def test_a_very_long_pause_ends_the_run(tmp_path):
    with Cellar(acts(1), lambda *_: Answer(503, headers={"Retry-After": "7200"})) as cellar:  # noqa: SIM117
        with pytest.raises(InputError, match="120 minutes"):
            gather(cellar, tmp_path)


def test_the_rate_counts_redirects(tmp_path):
    with Cellar(acts(3)) as cellar:
        started = time.monotonic()
        gather(cellar, tmp_path, rate=25)
    assert len(cellar.downloads()) == 6
    assert cellar.log[-1].time - started >= (len(cellar.log) - 1) / 25


def test_a_refused_query_is_not_repeated(tmp_path):
    with Cellar(acts(1), lambda *_: Answer(500, b"Virtuoso 22023 Error SR353: too many rows")) as cellar:  # noqa: SIM117
        with pytest.raises(InputError, match="SR353"):
            gather(cellar, tmp_path)
    assert len(cellar.log) == 1


@pytest.mark.parametrize("fault", [*CHALLENGES, Answer(500), Answer(503)])
def test_one_failing_document_is_left_for_the_next_run(tmp_path, fault):
    with Cellar(acts(3), lambda request, _: fault if "/w1" in request.path else None) as cellar:
        summary = gather(cellar, tmp_path)
        assert (summary.collected, summary.failed.total()) == (2, 1)
        cellar.fault = None
        assert gather(cellar, tmp_path).collected == 1


def test_challenges_stop_the_run_in_one_line_and_keep_the_rest(tmp_path):
    with Cellar(acts(9), lambda request, _: CHALLENGES[0] if re.search("/w[2-9]", request.path) else None) as cellar:
        done = run_cli("collect", "--years", 2020, "--rate", 1000, "--endpoint", cellar.url, "-o", tmp_path)

    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "bot challenge" in line and "2 documents so far are kept" in line
    assert len(ids(tmp_path)) == 2


def test_broken_documents_do_not_bar_the_way_for_good(tmp_path):
    with Cellar(acts(5), lambda request, _: Answer(500) if re.search("/w[0-2]", request.path) else None) as cellar:
        with pytest.raises(InputError, match="HTTP 500"):
            gather(cellar, tmp_path)
        assert gather(cellar, tmp_path).collected == 2


def test_an_unreachable_service(tmp_path):
    with socket.socket() as ours:  # bound, so that no one else has the port, but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"Cannot reach .* Check the network"):
            collect(tmp_path, years=[2020], endpoint=f"http://127.0.0.1:{ours.getsockname()[1]}", rate=1000)


def test_an_oversized_reply_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "MAX_BYTES", 10_000)
    with Cellar([Work("32020R0001", files={"html": [b"<p>law</p>" * 2000]})]) as cellar:
        assert "over the limit" in next(iter(gather(cellar, tmp_path).failed))


def test_a_redirect_never_leaves_the_endpoint(tmp_path):
    with Cellar(acts(1)) as other, Cellar(acts(1)) as cellar:
        elsewhere = Answer(303, headers={"Location": other.url.replace("127.0.0.1", "localhost") + "/resource/x"})
        cellar.fault = lambda request, _: None if request.query else elsewhere
        assert "no other host" in next(iter(gather(cellar, tmp_path).failed))
    assert not other.log


def test_where_links_lead():
    """Addresses are only computed here; nothing is sent."""
    base = "https://mirror.example/cellar/resource/a"
    resolve = Client("https://mirror.example/cellar/").resolve
    assert (
        resolve("http://publications.europa.eu/resource/b%2Fc", base) == "https://mirror.example/cellar/resource/b%2Fc"
    )
    assert resolve("http://mirror.example:81/cellar/b", base) == "https://mirror.example/cellar/b"
    assert resolve("b", base) == "https://mirror.example/cellar/resource/b"
    for foreign in ("//other.example/b", "https://mirror.example@other.example/"):
        with pytest.raises(Unavailable):
            resolve(foreign, base)

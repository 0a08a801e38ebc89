"""The service: each route, beside `annif run`, under load, beside an upload, in a browser, and deleting."""

import json
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle, islice, pairwise, product
from pathlib import Path
from typing import NamedTuple

import psutil
import requests
from annif_client import AnnifClient

import lexrubric
from benchmarks.annif import PROJECT, Annif, records
from benchmarks.harness import Bench, Command, print_table
from lexrubric.review.records import Arrival
from lexrubric.review.store import Store

_ACTS = 150
_BATCH = 100
_TASKS = ("concepts", "catchphrases", "headnote", "similar", "audit")
_SOAK_CLIENTS = 64
_QUIET_BROWSER = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]

# From a key press, or else from the start of loading, until so many elements match and a frame has been drawn.
_UNTIL_PAINTED = """async ([key, selector, count]) => {
    const started = key ? performance.now() : 0;
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (document.querySelectorAll(selector).length < count && performance.now() - started < 30000);
    await new Promise(requestAnimationFrame);
    return performance.now() - started;
}"""


class Server(NamedTuple):
    address: str
    process: psutil.Process

    @property
    def megabytes(self) -> int:
        return self.process.memory_info().rss >> 20

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


class Load(NamedTuple):
    latencies: list[float]  # of the requests that succeeded, in seconds
    failures: int
    seconds: float
    server_cpu_seconds: float

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def milliseconds(self, share: float) -> float:
        return 1000 * sorted(self.latencies)[round(share * (len(self.latencies) - 1))]

    def cells(self) -> list[str]:
        return [f"{self.rate:.0f}", *(f"{self.milliseconds(share):.1f}" for share in (0.5, 0.99)), str(self.failures)]


_COLUMNS = ["requests a second", "median, ms", "99th percentile, ms", "failures"]


def run(bench: Bench) -> None:
    each_task(bench)
    beside_annif(bench)
    under_load(bench)
    beside_upload(bench)
    on_the_page(bench)
    deleting(bench)


def each_task(bench: Bench) -> None:
    judgments = {"English": "singapore/test.en", "Finnish": "finland/test.fi"}
    shutil.rmtree(index := bench.work / "service-index", ignore_errors=True)
    lexrubric.index([bench.data(name.replace("test", "train")) for name in judgments.values()], index, text_only=True)
    rows = []
    with _lexrubric(bench, "--in", index) as server, requests.Session() as session:

        def milliseconds(route: str, body: object, repeat: int) -> int:
            send = partial(session.post, f"{server.address}/api/{route}", json=body)
            if '"error":' in (reply := send()).text or not reply.ok:
                raise RuntimeError(f"{route} failed: {reply.text[:300]}")
            return round(1000 * statistics.median(timeit.repeat(send, number=1, repeat=repeat)))

        for task, (language, name) in product(_TASKS, judgments.items()):
            texts = [record["text"] for record in records(bench.data(name))][:_BATCH]
            labels = {"labels": ["1907"]} if task == "audit" else {}
            short, long = ({"text": text, **labels} for text in (texts[0][:2000], "\n".join(texts)[:1_000_000]))
            batch = {"documents": [{"text": text[:20_000], **labels} for text in texts]}
            times = milliseconds(task, short, 9), milliseconds(task, long, 3), milliseconds(f"{task}/batch", batch, 1)
            rows.append([f"`{task}`", language, *times])
        rows.append(
            ["`show`", "English", milliseconds("show", {"id": lexrubric.open_index(index).ids()[0]}, 9), "", ""]
        )
    header = ["route", "language", "2,000 characters", "a million", f"{_BATCH} judgments"]
    print_table("Milliseconds for a request", header, rows)


def beside_annif(bench: Bench) -> None:
    servers = {"lexrubric serve": _lexrubric(bench)}
    if (annif := Annif(bench)).trained:
        servers["annif run"] = _serving(
            lambda port: [bench.peers / "bin" / "annif", "run", "--port", port], annif.folder
        )
    else:
        print("\nAnnif is left out, since it is not trained. Run `python -m benchmarks concepts --slow` first.")
    acts, rows = _acts(bench), []
    for name, starting in servers.items():
        with starting as server:
            _load(server, acts[:20], 1)  # Annif opens its model at the first request
            for clients in (1, 8):
                runs = sorted((_load(server, acts, clients) for _ in range(3)), key=lambda load: load.rate)
                cpu = 1000 * runs[1].server_cpu_seconds / len(acts)
                rows.append([name, clients, *runs[1].cells(), f"{cpu:.1f}", server.megabytes])
    print_table(
        f"{len(acts)} acts through annif-client, median of 3 runs",
        ["server", "clients", *_COLUMNS, "CPU ms a request", "MB"],
        rows,
    )


def under_load(bench: Bench) -> None:
    seconds = 60 if bench.slow else 12
    with _lexrubric(bench) as server, ThreadPoolExecutor(1) as background:
        acts, end, memory = _acts(bench), time.monotonic() + seconds, []
        running = background.submit(_load, server, acts, _SOAK_CLIENTS, lambda: time.monotonic() < end)
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(server.megabytes)
        load = running.result()
    row = [len(load.latencies), *load.cells(), " ".join(map(str, memory))]
    print_table(
        f"{_SOAK_CLIENTS} clients for {seconds} s", ["requests", *_COLUMNS, f"MB, every {seconds // 6} s"], [row]
    )


def beside_upload(bench: Bench) -> None:
    acts = _acts(bench)
    paragraphs = "".join(f"<p>{line}</p>\n" for act in acts for line in act.replace("<", "&lt;").split("\n"))
    corpus = (json.dumps({"id": number, "text": act}) for number, act in enumerate(islice(cycle(acts), 1000)))
    uploads = {
        "act.html": f"<!DOCTYPE html><html><body>{paragraphs * (20_000_000 // len(paragraphs))}</body></html>".encode(),
        "corpus.jsonl": "\n".join(corpus).encode(),
    }
    with _lexrubric(bench) as server, ThreadPoolExecutor(1) as background:
        rows = [["none", "", *_load(server, acts, 1).cells(), ""]]
        for name, data in uploads.items():
            sending = background.submit(
                requests.post, f"{server.address}/api/review/files", files={"file": (name, data)}
            )
            load = _load(server, acts, 1, lambda sending=sending: not sending.done())
            if any("error" in result for result in sending.result().json()["results"]):
                raise RuntimeError(f"{name} was refused: {sending.result().text[:300]}")
            rows.append(
                [
                    f"{name}, {len(data) / 1e6:.0f} MB",
                    f"{load.seconds:.1f}",
                    *load.cells(),
                    f"{load.milliseconds(1):.0f}",
                ]
            )
    print_table("One client's requests during an upload", ["upload", "seconds", *_COLUMNS, "slowest, ms"], rows)


def on_the_page(bench: Bench) -> None:
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        return print("\nThe page is left out, since there is no chromium on PATH.")
    text = "\n".join(_acts(bench) * 3)[:1_000_000]
    with _lexrubric(bench) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=_QUIET_BROWSER).new_page()
        started = time.perf_counter()
        requests.post(f"{server.address}/api/review/documents", json={"text": text}).raise_for_status()
        adding, opening = time.perf_counter() - started, []
        for _ in range(5):
            page.goto("about:blank")
            page.goto(server.address, wait_until="commit")
            opening.append(page.evaluate(_UNTIL_PAINTED, [None, ".row", 1]))
        choosing = [page.evaluate(_UNTIL_PAINTED, ["j", ".row.chosen", 1]) for _ in range(5)]
        deciding = [page.evaluate(_UNTIL_PAINTED, ["a", ".row.accepted", n + 1]) for n in range(5)]
    times = [1000 * adding, *map(statistics.median, (opening, choosing, deciding))]
    header = ["add it", "open the page", "show evidence", "save a decision"]
    print_table(f"The page on {len(text):,} characters, in ms", header, [[round(one) for one in times]])


def deleting(bench: Bench) -> None:
    acts, rows = _acts(bench), []
    with tempfile.TemporaryDirectory(dir=bench.work) as folder, closing(store := Store(Path(folder))):
        for start, end in pairwise((0, 100, 10_000)):
            documents = (lexrubric.Document(acts[n % _ACTS], id=str(n), lang="en") for n in range(start, end))
            added = store.add([Arrival(document, [], 0.5, 0.5) for document in documents], "Inbox")
            times = [timeit.timeit(partial(store.erase, one.key), number=1) for one in added[::10][:9]]
            megabytes = store.database.path.stat().st_size / 1e6
            rows.append([f"{end:,}", f"{megabytes:.0f}", f"{1000 * statistics.median(times):.1f}"])
    print_table("Deleting one document, median of 9", ["documents", "database, MB", "ms"], rows)


def _acts(bench: Bench) -> list[str]:
    """Spread over the whole test set, which is in order of date."""
    acts = [f"{act['title']}\n{act['text']}" for act in records(bench.data("eurlex57k/test.en"))]
    return acts[:: len(acts) // _ACTS][:_ACTS]


def _load(server: Server, acts: Sequence[str], clients: int, goes_on: Callable[[], bool] | None = None) -> Load:
    """The clients share the acts, and send them once, or round and round while `goes_on`."""
    texts = cycle(acts) if goes_on else iter(acts)

    def work(_: int) -> list[float | None]:
        client, latencies = AnnifClient(f"{server.address}/v1/"), []
        while (not goes_on or goes_on()) and (text := next(texts, None)):
            started = time.perf_counter()
            try:
                hits = client.suggest(PROJECT, text)
            except (requests.RequestException, ValueError):
                hits = []
            latencies.append(time.perf_counter() - started if hits else None)
        return latencies

    started, spent = time.perf_counter(), server.cpu_seconds
    with ThreadPoolExecutor(clients) as pool:
        outcomes = [latency for latencies in pool.map(work, range(clients)) for latency in latencies]
    return Load(
        [*filter(None, outcomes)], outcomes.count(None), time.perf_counter() - started, server.cpu_seconds - spent
    )


@contextmanager
def _lexrubric(bench: Bench, *options: str | Path) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory(dir=bench.work) as data,
        _serving(lambda port: bench.lexrubric("serve", "--port", port, "--data", data, *options)) as server,
    ):
        yield server


@contextmanager
def _serving(command: Callable[[int], Command], folder: Path | None = None) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = psutil.Popen([*map(str, command(port))], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        for _ in range(600):
            try:
                requests.get(f"http://127.0.0.1:{port}/v1/", timeout=120).raise_for_status()
                break
            except requests.ConnectionError:
                if process.poll() is not None:
                    raise RuntimeError(f"{process.args} ended before it answered.") from None
                time.sleep(0.2)
        yield Server(f"http://127.0.0.1:{port}", process)
    finally:
        process.terminate()
        process.wait()

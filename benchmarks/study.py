"""Times a study through the real command, server and browser, from import to report.

python -m benchmarks.study [FILE | NUMBER OF TWEETS TO INVENT]
"""

import csv
import http.client
import json
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from intercoder.demo import phrases
from tests.installations import Installation, wait_until

CODERS, SAVES = 8, 150
_KEY_TO_FRAME = """async () => {
  const times = [];
  for (let turn = 0; turn < 40; turn++) {
    await new Promise((done) => setTimeout(done, 100));
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "1", bubbles: true}));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times;
}"""


class Visitor:
    """One signed-in person on one connection."""

    def __init__(self, port: int, cookie: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        token = "a" * 32
        self.headers = {"Cookie": f"{cookie}; csrftoken={token}", "X-CSRFToken": token}

    def fetch(self, path: str, body: str | None = None) -> bytes:
        self.connection.request(
            "POST" if body else "GET", f"/projects/1/{path}", body, self.headers
        )
        reply = self.connection.getresponse()
        content = reply.read()
        assert reply.status == 200, (path, reply.status)
        return content

    def code(self, queue: int) -> list[float]:
        """As the page does it: a request for each save, and one for more tweets every sixth."""
        path, times, upcoming = f"rounds/1/code/queue/?queue={queue}", [], []
        for serial in range(SAVES):
            start = time.perf_counter()
            if serial % 6 == 0:
                upcoming = json.loads(self.fetch(path))["upcoming"]
            answer = {"assignment": upcoming.pop(0)["id"], "fields": {"v1": ["1"]}}
            self.fetch(path, json.dumps({**answer, "key": f"bench.{time.time_ns()}"}))
            times.append(1000 * (time.perf_counter() - start))
        return times


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def show(work: str, figure: float, unit: str = "ms") -> None:
    print(f"{work:<58}{figure:>10,.1f} {unit}", flush=True)


def invent(path: Path, count: int) -> Path:
    chance = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "created_at", "author", "lang", "text"])
        for number in range(count):
            language = chance.choice(list(phrases.CLEAR))
            text = " ".join(chance.sample(phrases.CLEAR[language], 2))
            day = f"2021-04-{1 + number * 28 // count:02}T{chance.randrange(24):02}:00:00Z"
            words = text.format(town=chance.choice(phrases.TOWNS)[0], n=chance.randrange(10**6))
            writer.writerow([number + 1, day, f"user{number % 9973}", language[:2].lower(), words])
    return path


def commands(site: Installation, file: Path) -> None:
    for work, arguments in (
        ("Import into a new data folder, whole command", ["import", "Study", file]),
        ("Export the tweets to CSV, whole command", ["export", "Study", "tweets", "-o", "out.csv"]),
    ):
        start = time.perf_counter()
        site.run(*arguments).check_returncode()
        show(work, time.perf_counter() - start, "s")


def pages(admin: Visitor) -> None:
    wait_until(lambda: b"as soon as" not in admin.fetch("tweets/?search=the"), seconds=600)
    for work, path in (
        ("Browse, first page", "tweets/"),
        ("Browse, last page", "tweets/?page=99999999"),
        ("Browse one language, last page", "tweets/?lang=fr&page=99999999"),
        ("Search for a rare word, all hits counted", "tweets/?search=umbrella"),
        ("Search for “the”, all hits counted", "tweets/?search=the"),
    ):
        show(work, milliseconds(lambda path=path: admin.fetch(path), 21))


def saving(coders: list[Visitor]) -> None:
    alone = coders[CODERS].code(CODERS + 1)
    show("Save a coding and have the next tweet, p50", statistics.median(alone))
    with ThreadPoolExecutor(CODERS) as pool:
        together = [
            t for times in pool.map(Visitor.code, coders, range(1, CODERS + 1)) for t in times
        ]
    show(f"The same, {CODERS} coders without pause, p95", statistics.quantiles(together, n=20)[-1])


def browsing(url: str, admin: str, coder: str) -> None:
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=arguments
        )

        def page_of(cookie: str) -> Page:
            name, value = cookie.split("=")
            context = browser.new_context(base_url=f"{url}/projects/1/")
            context.add_cookies([{"name": name, "value": value, "url": url}])
            return context.new_page()

        page = page_of(coder)
        page.goto("rounds/1/code/", wait_until="networkidle")
        sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
        show("Coding page, cold", sum(sizes) / 1000, "KB")
        show(
            "Key press to next tweet on screen, p50",
            statistics.median(page.evaluate(_KEY_TO_FRAME)),
        )
        page = page_of(admin)
        page.goto("rounds/2/")
        start = time.perf_counter()
        page.get_by_role("link", name="Read the report").click()
        page.wait_for_function("() => document.querySelector('.verdict')")
        show("Report with intervals, 100 × 5, click to page", 1000 * (time.perf_counter() - start))


def main(source: str = "150000") -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        file = invent(site.folder / "in.csv", int(source)) if source.isdigit() else Path(source)
        commands(site, file.resolve())
        cookies = json.loads(
            site.python(f"from benchmarks import rounds; rounds.prepare({CODERS + 2})")
        )
        admin, *coders = (Visitor(site.port, cookie) for cookie in cookies)
        site.start()
        time.sleep(4)
        server = psutil.Process(site.server.pid)
        used = (each.memory_full_info().pss for each in [server, *server.children(recursive=True)])
        show("Memory after start-up, all processes (PSS)", sum(used) / 1e6, "MB")
        pages(admin)
        saving(coders)
        browsing(site.url, cookies[0], cookies[-1])


if __name__ == "__main__":
    main(*sys.argv[1:])

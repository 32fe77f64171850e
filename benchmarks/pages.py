"""Times every page and file that an admin can reach, and every GET of the API, worst first."""

import html
import json
import re
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, urljoin, urlsplit

from benchmarks.measuring import heading, seconds, show
from benchmarks.visiting import Visitor, command, server_memory
from tests.installations import Installation, wait_until

_LINK = re.compile(r'(?:href|hx-get)="((?!/static/)[/?][^"#]*)')
_JOB = re.compile(r'class="job" hx-get="([^"]+)"')
_FILTERS = {"search", "lang", "author", "since", "retweets", "box", "column"}
# No link leads to these.
_BY_FORM = (
    "/api/v1/projects/1/tweets/?cursor=1-100000",
    "/projects/1/tweets/?author=user7",
    "/projects/1/results/?by=lang",
)


@dataclass(frozen=True)
class Timed:
    address: str
    is_file: bool
    seconds: float
    waited: float  # for the jobs that the first visit started


def run(site: Installation, file: Path) -> None:
    site.run("import", "Study", file).check_returncode()
    cookie = site.python("from benchmarks import large_rounds; large_rounds.prepare()").strip()
    heading("Commands", "")
    for arguments in (
        ["--help"],
        ["export", "Study", "codings", "-o", "codings.csv"],
        ["export", "Study", "final", "-o", "final.csv"],
        ["export", "Study", "tweets", "-o", "tweets.parquet"],
        ["terms", file],
        ["sentiment", file],
        ["backup", "backup"],
    ):
        taken = command(site, *arguments)
        named = " ".join(each for each in arguments if isinstance(each, str))
        show(named, taken.seconds, "s", memory=taken.memory)
    show("serve, until it answers", seconds(site.start), "s")
    admin = Visitor(site.port, cookie)
    wait_until(lambda: b"as soon as" not in admin.fetch("tweets/?search=the"), seconds=900)
    show_all(site, admin)


def run_demo(site: Installation) -> None:
    heading("Commands", "")
    links: list[str] = []
    show("demo, until it answers", seconds(lambda: links.extend(site.start("demo"))), "s")
    reply, _ = Visitor(site.port, "").ask(urlsplit(links[0]).path, "")
    cookies = (each.partition(";")[0] for each in reply.headers.get_all("Set-Cookie", ()))
    show_all(site, Visitor(site.port, next(c for c in cookies if c.startswith("intercoder"))))


def show_all(site: Installation, admin: Visitor) -> None:
    found = sorted(
        crawl(admin, ["/", *_BY_FORM, *api_addresses(admin)]), key=lambda each: -each.seconds
    )
    heading("Jobs, from the first visit to the finished page", "")
    for each in sorted(found, key=lambda each: -each.waited):
        if each.waited:
            show(each.address, each.waited, "s")
    for title, are_files, target in (("Files", True, None), ("Pages and API", False, 0.1)):
        heading(title, "")
        for each in found:
            if each.is_file == are_files:
                show(each.address[:59], each.seconds, at_most=target)
    show("Memory afterwards, all processes", server_memory(site), "MB")


def api_addresses(admin: Visitor) -> list[str]:
    paths = json.loads(admin.ask("/api/v1/schema/")[1])["paths"]
    readable = [path for path, methods in paths.items() if "get" in methods]
    filled = (
        path.replace("{ending}", "csv").replace("{round_id}", round)
        for path in readable
        for round in "123"
    )
    return list(dict.fromkeys(re.sub(r"{\w+}", "1", path) for path in filled))


def crawl(admin: Visitor, starts: list[str]) -> list[Timed]:
    waiting, seen, found = deque(starts), set(map(kind_of, starts)), []
    while waiting:
        timed, links = visit(admin, waiting.popleft())
        found += [timed] if timed else []
        for link in links:
            if kind_of(link) not in seen and is_worth_timing(link):
                seen.add(kind_of(link))
                waiting.append(link)
    return found


def is_worth_timing(address: str) -> bool:
    """Filters add up from page to page without end, and files in each format cost alike."""
    parts = urlsplit(address)
    filters = _FILTERS & parse_qs(parts.query).keys()
    if "." in parts.path:
        return not filters and not parts.path.endswith(("xlsx", "json", "jsonl", "parquet"))
    return len(filters) < 2


def kind_of(address: str) -> tuple[object, ...]:
    """One address of each kind is timed, but in every round."""
    parts = urlsplit(address)
    return re.sub(r"(?<!rounds)/\d+", "/N", parts.path), *sorted(parse_qs(parts.query))


def visit(admin: Visitor, address: str) -> tuple[Timed | None, list[str]]:
    start, waited = time.perf_counter(), 0.0
    while True:
        asked = time.perf_counter()
        reply, content = admin.ask(address)
        assert reply.status < 500, address
        if reply.getheader("Content-Disposition"):
            return Timed(address, True, time.perf_counter() - asked, waited), []
        if reply.status != 200:
            return None, [urljoin(address, reply.getheader("Location", address))]
        if "/jobs/" in address or not (job := _JOB.search(content.decode())):
            break
        wait_until(lambda job=job: admin.ask(job[1])[0].getheader("HX-Refresh"), seconds=900)
        waited = time.perf_counter() - start
    links = [urljoin(address, html.unescape(link)) for link in _LINK.findall(content.decode())]
    return Timed(address, False, seconds(lambda: admin.ask(address), 3), waited), links

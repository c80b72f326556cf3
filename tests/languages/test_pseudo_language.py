"""Every page of the demo, in a language that has no Latin letters. What is still in Latin letters was never marked."""

import json
import re
import shutil
from collections import Counter, deque
from itertools import chain

import pytest
from lxml import html

from konsole.base import language
from konsole.demo import shops, staff
from konsole.services.portal import brand
from tests.support.catalogues import PSEUDO, write_pseudo
from tests.support.demo import Opened

# Enough pages of each route to meet the demo's different states.
PAGES_OF_A_ROUTE = 14
NOT_PROSE = "//pre | //code | //kbd | //datalist | //textarea | //*[@translate='no'] | //*[@lang='en']"
SPOKEN = "//text() | //@title | //@aria-label | //@placeholder | //@alt | //@hx-confirm"
NAMES = "Konsole|UTC|HTTP|JSON|CSV|URL|API|TLS|OpenAPI"
# An id, an address or an event type.
CODE = r"[\w:/.@%?=&…-]*(?:\d|\w[._/@][\w*]|_…)[\w:/.@%?=&…*-]*"
USERS_TEXT = {
    "accounts": "id, name",
    "event_types": "description",
    "plans": "id, name",
    "profiles": "id",
    "endpoints": "description",
    "sources": "name, scheme",
    "api_keys": "name",
    "alert_channels": "name",
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = shutil.copytree(language.FOLDER, tmp_path_factory.mktemp("pseudo") / "translations")
    write_pseudo(folder)
    with pytest.MonkeyPatch.context() as patch, Opened() as opened:
        patch.setattr(language, "FOLDER", folder)
        language.languages.cache_clear()
        yield opened
    language.languages.cache_clear()


def crawl(demo, console):
    """Yields the URL and the tree of each page and dialog that links lead to."""
    routes, visits = demo.app.url_map.bind(""), Counter()
    searches = [ticket.reference for ticket in shops.TICKETS] + ["nowhere-1", "Maison Lune"]
    waiting = deque(["/", "/login", "/nowhere", *(f"/search?q={one}" for one in searches)])
    seen = set(waiting)
    while waiting:
        answer = console.get(url := waiting.popleft())
        assert answer.status_code < 500, url
        if "text/html" not in answer.headers.get("Content-Type", "") or answer.is_redirect:
            continue
        page = html.document_fromstring(answer.text)
        for link in page.xpath("//a/@href | //@hx-get"):
            link, path = link.partition("#")[0], re.split("[?#]", link)[0]
            if link not in seen and path.startswith("/") and routes.test(path) and not path.startswith("/export/"):
                seen.add(link)
                visits[route := routes.match(path)[0]] += 1
                if visits[route] <= PAGES_OF_A_ROUTE:
                    waiting.append(link)
        yield url, page


def test_every_page_is_wholly_translated(demo):
    rows = [row for table, columns in USERS_TEXT.items() for row in demo.query(f"SELECT {columns} FROM {table}")]
    stored = {staff.PLATFORM.name, *(text for row in rows for text in row), *chain(*language.languages().items())}
    stored |= {json.loads(details).get("reason") for (details,) in demo.query("SELECT details FROM audit_entries")}
    stored.add(demo.call(brand.current).name)
    data = "|".join(map(re.escape, sorted(filter(None, stored), key=len, reverse=True)))
    not_words = re.compile(rf"(?<![\w.@/-])(?:{data}|{NAMES})(?![\w@/-]|\.\w)|{CODE}")
    console, found, pages = demo.signed_in(staff.ADMIN), {}, 0
    console.headers["Accept-Language"] = PSEUDO
    for url, page in crawl(demo, console):
        pages += 1
        assert page.get("lang") == PSEUDO, url
        for element in page.xpath(NOT_PROSE):
            element.drop_tree()
        for text in page.xpath(SPOKEN):
            if words := re.findall("[A-Za-z]{2,}", not_words.sub("", text)):
                found.setdefault(" ".join(words), url)
    assert pages > 150
    assert not found, "\n".join(f"{url}: {words}" for words, url in sorted(found.items(), key=lambda one: one[1]))

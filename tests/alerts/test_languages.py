"""Alerts are stored as codes, and worded for each channel and each reader."""

import hmac

import httpx
import pytest
from lxml import html
from msgspec import structs

from konsole.base import phrases, times
from konsole.base.times import HOUR, MINUTE
from konsole.services.alerts import send_problems
from tests.support.chats import Discord, GoogleChat, Slack, Teams
from tests.support.client import ok
from tests.support.outbox import announce, send_due
from tests.support.watching import HTMX, add_channel, send, watch

FRENCH = {"language": "fr", "time_zone": "Asia/Kathmandu"}


def words(console, path, xpath, language="en"):
    """The text of each element that `xpath` finds, with plain spaces."""
    page = html.fromstring(console.get(path, headers={"Accept-Language": language}).text)
    return [" ".join(" ".join(one.itertext()).split()) for one in page.xpath(xpath)]


@pytest.fixture
def start_failing(konsole, receiver):
    """Opens an incident whose first failure is at 22:00 UTC on 15 March 2027, and sends its alert."""

    def start():
        konsole.api.change_account(name="Café Aïcha")
        konsole.api.add_endpoint(receiver.url)
        send(konsole, receiver, 404, 3)
        watch(konsole, after=2 * MINUTE + 20)

    konsole.clock.now = times.parse("2027-03-15T22:00:00Z", "now")
    return start


def test_each_mail_is_in_its_channels_language_and_zone(konsole, start_failing, console, mailbox, receiver):
    add_channel(konsole, console, "email", mailbox.form(recipients="en@platform.example"))
    add_channel(konsole, console, "email", mailbox.form(recipients="fr@platform.example", **FRENCH))
    start_failing()
    (english,), (french,) = mailbox.inbox("en@platform.example"), mailbox.inbox("fr@platform.example")
    place = f"127.0.0.1:{receiver.port}/hook (Café Aïcha, acme)"
    assert english["Subject"] == f"[Konsole] Failing: {place}"
    assert "3 attempts in a row have failed since 15 Mar 2027, 22:00 UTC. 3 deliveries are" in english.get_content()
    assert french["Subject"] == f"[Konsole] En échec\u00a0: {place}"
    assert "n’existe pas (HTTP 404). 3 tentatives de suite ont échoué depuis le 16 mars 2027" in french.get_content()
    assert "03:45 UTC+5:45. 3 livraisons seront réessayées." in french.get_content()
    stored = konsole.query("SELECT summary, title, text FROM incidents, notifications")
    assert [[phrases.read(one).code for one in row] for row in stored] == [["cause", "failing", "failing"]] * 2


@pytest.mark.parametrize("kind", [Slack, Discord, Teams, GoogleChat])
def test_a_digest_and_a_test_reach_each_chat_in_french(konsole, console, receiver, cleanup, kind):
    chat = cleanup.enter_context(kind())
    channel = add_channel(konsole, console, "chat", {"name": "Équipe", "url": chat.url} | FRENCH)
    once = konsole.api.add_profile(max_attempts=1)
    for _ in range(2):
        konsole.api.add_endpoint(receiver.url, profile=once)
    send(konsole, receiver, 500)
    watch(konsole)
    # The admin who asks for the test reads English.
    assert "The test was sent" in console.post(f"{channel}/test").text
    digest, test = chat.shown
    assert digest.startswith(f"Tentatives épuisées\u00a0: 127.0.0.1:{receiver.port}/hook (acme), et 1 autre\n")
    assert digest.count("1 livraison a épuisé ses tentatives. Seul un rejeu peut encore l’envoyer.") == 2
    assert test.startswith("Test des alertes de Konsole\n")
    assert test.endswith("a envoyé ce message pour vérifier le canal Équipe. Tout va bien.")
    assert chat.markup == []


def test_a_waiting_alert_is_worded_when_it_is_sent_and_an_old_one_is_sent_as_it_is(
    konsole, start_failing, console, mailbox
):
    channel = add_channel(konsole, console, "email", mailbox.form())
    mailbox.answer = "451 Later"
    start_failing()
    announce(konsole, "An old sentence, 100% English.")
    answered = f"127.0.0.1:{mailbox.port} %s 451 Later."
    assert answered % "answered" in words(console, "/settings/alerts", "//*[@class='caution']")[0]
    assert answered % "a répondu" in words(console, "/settings/alerts", "//*[@class='caution']", "fr")[0]

    mailbox.answer = "250 OK"
    ok(console.post(channel, data=mailbox.form(**FRENCH), headers=HTMX))
    send_due(konsole)
    (mail,) = mailbox.messages
    assert mail["Subject"].startswith("[Konsole] En échec")
    assert "An old sentence, 100% English." in mail.get_content()


@pytest.mark.parametrize(
    ("ending", "title", "text"),
    [
        ("recovered", "Rétabli", "L’endpoint accepte de nouveau les livraisons, après 2 min 20 s. 3 livraisons seront"),
        ("switched_off", "Alerte fermée", "L’endpoint a été désactivé. 3 livraisons sont à rejouer."),
        (
            "deleted",
            "Alerte fermée",
            "L’endpoint a été supprimé. 3 livraisons sont à renvoyer ou à classer",
        ),
    ],
)
def test_the_end_of_an_incident_in_french(konsole, start_failing, console, mailbox, receiver, ending, title, text):
    add_channel(konsole, console, "email", mailbox.form(**FRENCH))
    start_failing()
    ((endpoint,),) = konsole.query("SELECT id FROM endpoints")
    if ending == "recovered":
        konsole.execute("UPDATE deliveries SET due_at = due_at + 86400")
        send(konsole, receiver, 200)
    elif ending == "deleted":
        ok(konsole.api.delete(f"/webhooks/{endpoint}"))
    else:
        konsole.api.change_endpoint({"id": endpoint, "account": "acme"}, active=False)
    watch(konsole, after=HOUR)
    assert mailbox.messages[1]["Subject"].startswith(f"[Konsole] {title}\u00a0: ")
    assert " ".join(mailbox.messages[1].get_content().split()).startswith(text)


def test_rejections_in_french(konsole, console, mailbox, receiver, cleanup):
    add_channel(konsole, console, "email", mailbox.form(**FRENCH))
    new = {"name": "Boutique", "scheme": "qvard", "secret": "right", "handler_url": receiver.url}
    source = ok(konsole.api.post("/sources", json=new))["source"]
    provider = cleanup.enter_context(httpx.Client(transport=konsole.transport))
    for _ in range(3):
        signature = hmac.new(b"wrong", b"{}", "sha256").hexdigest()
        provider.post(source["url"], content=b"{}", headers={"X-Qvard-Signature": signature})
    # Until the first event, the overview is a checklist.
    konsole.api.publish()
    watch(konsole, after=5)
    (mail,) = mailbox.messages
    assert mail["Subject"] == "[Konsole] Les requêtes vers la source Boutique sont rejetées (acme)"
    assert "Dernier motif\u00a0: La signature" in mail.get_content()
    assert words(console, "/", "//*[contains(@class, 'open-alerts')]//li", "fr") == [
        "acme Source Boutique Requêtes rejetées, depuis 5 s"
    ]


class TestAFrenchInstance:
    @pytest.fixture
    def settings(self, settings):
        return structs.replace(settings, language="fr", time_zone="Africa/Douala")

    def test_a_channel_that_chose_nothing_follows_it(self, konsole, start_failing, console, mailbox):
        add_channel(konsole, console, "email", mailbox.form(language="", time_zone=""))
        start_failing()
        assert "ont échoué depuis le 15 mars 2027" in mailbox.messages[0].get_content()
        assert "23:00 UTC+1." in mailbox.messages[0].get_content()


@pytest.mark.parametrize(("kind", "name"), [("email", "E-mail"), ("chat", "Messagerie")])
def test_the_forms_suggest_a_name_and_show_the_saved_choices(konsole, console, mailbox, receiver, kind, name):
    def fields(path):
        page = html.fromstring(console.get(path, headers={"Accept-Language": "fr"}).text)
        (form,) = page.xpath("//form[.//*[@name='time_zone']]")
        return [form.fields[one] for one in ("name", "language", "time_zone")]

    assert fields(f"/settings/alerts/{kind}") == [name, "", ""]
    form = mailbox.form() if kind == "email" else {"name": "On call", "url": receiver.url}
    assert fields(add_channel(konsole, console, kind, form | FRENCH)) == ["On call", "fr", "Asia/Kathmandu"]


def test_an_unknown_language_or_zone_is_refused(konsole, console, mailbox):
    for field, value in (("language", "xx"), ("time_zone", "Mars/Olympus")):
        answer = console.post("/settings/alerts/email", data=mailbox.form(**{field: value}), headers=HTMX)
        assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert konsole.query("SELECT id FROM alert_channels") == []


def test_a_row_names_the_account_and_the_endpoint_in_both_languages(konsole, start_failing, console, receiver):
    start_failing()
    place, open_alerts = f"127.0.0.1:{receiver.port}/hook", "//*[contains(@class, 'open-alerts')]//li"
    assert words(console, "/", open_alerts) == [f"Café Aïcha acme {place} 404 Not found, for 2 min"]
    assert words(console, "/", open_alerts, "fr") == [f"Café Aïcha acme {place} 404 Introuvable, depuis 2 min"]
    assert words(console, "/?account=acme", "//h1") == ["Overview of Café Aïcha"]
    (row,) = words(console, "/alerts", "//tbody/tr", "fr")
    assert row.startswith(f"Ouverte {place} 127.0.0.1:{receiver.port} a répondu")
    assert row.endswith("(HTTP 404) Café Aïcha acme Échecs répétés il y a 2 min 2 min")
    ((endpoint,),) = konsole.query("SELECT id FROM endpoints")
    timeline = words(console, f"/endpoints/{endpoint}", "//*[@id='timeline']//strong", "fr")
    assert sorted(timeline) == ["Endpoint créé", "Premier échec"]


def test_an_open_alert_does_not_blame_a_new_url_or_a_cause_that_has_passed(konsole, start_failing, console, receiver):
    def standing():
        return words(console, "/", "//*[contains(@class, 'open-alerts')]//li/span")

    start_failing()
    ((endpoint,),) = konsole.query("SELECT id FROM endpoints")
    konsole.api.change_endpoint({"id": endpoint, "account": "acme"}, url=receiver.url + "/new")
    assert standing() == ["404 Not found, at an earlier URL"]
    send(konsole, receiver, 500)
    assert standing() == ["Began 2 min ago with: 404 Not found"]
    send(konsole, receiver, 200)
    watch(konsole)
    assert standing() == ["404 Not found, now recovering"]


def test_old_sentences_still_show(konsole, start_failing, console, mailbox):
    add_channel(konsole, console, "email", mailbox.form())
    start_failing()
    konsole.execute("UPDATE incidents SET summary = 'An old summary'")
    konsole.execute("UPDATE alert_channels SET error = 'An old error.'")
    konsole.execute("UPDATE notifications SET error = 'An old refusal.'")
    ((endpoint,),) = konsole.query("SELECT id FROM endpoints")
    for path, texts in {
        "/": ["An old summary", "An old error."],
        "/alerts": ["An old summary", "An old refusal."],
        "/settings/alerts": ["An old error."],
        f"/endpoints/{endpoint}": ["An old summary."],
    }.items():
        (page,) = words(console, path, "//main", "fr")
        assert [text for text in texts if text not in page] == [], path


def test_a_handlers_path_and_its_redirect_are_neither_stored_nor_shown_to_a_customer(
    konsole, console, mailbox, receiver, cleanup
):
    add_channel(konsole, console, "email", mailbox.form())
    receiver.answer = (302, b"", {"Location": "/hush-target"})
    new = {"name": "Shop", "scheme": "qvard", "secret": "right", "handler_url": receiver.url + "/hush-path?hush=1"}
    source = ok(konsole.api.post("/sources", json=new))["source"]
    provider = cleanup.enter_context(httpx.Client(transport=konsole.transport))
    for number in range(3):
        body = b'{"id": "A-%d", "status": "completed"}' % number
        signature = hmac.new(b"right", body, "sha256").hexdigest()
        ok(provider.post(source["url"], content=body, headers={"X-Qvard-Signature": signature}))
    konsole.deliver()
    watch(konsole, after=5 * MINUTE)
    assert "redirected to another address" in mailbox.messages[0].get_content()
    assert "hush" not in str([konsole.query(f"SELECT * FROM {table}") for table in ("incidents", "notifications")])
    customer = konsole.console(account="acme")
    page = customer.get(f"/endpoints/{source['handler_id']}").text
    assert ("redirected to another address" in page, "hush" in page) == (True, False)
    assert "hush-path" in console.get("/alerts").text


def test_a_password_that_a_server_repeats_is_hidden_before_its_reply_is_shortened(konsole):
    password = 'a "quoted"  pass\\word'
    repeated = send_problems.problem("answered", server="mail.test", reply=f"535 {'x' * 285} {password} is wrong")
    stored = send_problems.store(send_problems.hiding(password, [repeated]))
    assert konsole.call(send_problems.show, stored) == f"mail.test answered 535 {'x' * 285} … is wrong."

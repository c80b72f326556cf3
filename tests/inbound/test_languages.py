"""Inbound in French and in local time, while providers and the API keep their English."""

import json

import pytest

from konsole.base.times import DAY
from konsole.services.inbound import rejection_log, verify
from tests.inbound.pages import open_replay, words
from tests.inbound.providers import OTHER, SCHEMES, Provider
from tests.support.client import ok, refused

NO_ID = "The signature is right, but the event has no id: "
SANS_ID = "La signature est correcte, mais l’événement n’a pas d’identifiant : "
# The scheme, the request's options, the headers to replace, and the message in each language.
REJECTED = {
    "no_header": (
        "stripe",
        {},
        {"Stripe-Signature": ""},
        "The Stripe-Signature header is missing, empty or not ASCII.",
        "L’en-tête Stripe-Signature est absent, vide ou n’est pas en ASCII.",
    ),
    "malformed": (
        "stripe",
        {},
        {"Stripe-Signature": "v1=00"},
        "The Stripe-Signature header must come once, in the form t=<Unix seconds>,v1=<hex>.",
        "L’en-tête Stripe-Signature doit figurer une seule fois, sous la forme t=<secondes Unix>,v1=<hex>.",
    ),
    "wrong_secret": (
        "stripe",
        {"secret": OTHER},
        {},
        "The signature does not match: the secret is wrong, or the body was changed on the way.",
        "La signature ne correspond pas : le secret est incorrect, ou le corps a été modifié en chemin.",
    ),
    "clock_behind": (
        "stripe",
        {"age": 4000},
        {},
        "The clock is off by 4000 s: the signature is right, but its time is that far behind Konsole's."
        " The limit is 300 s.",
        "son heure retarde de 4000 s sur celle de Konsole. La limite est de 300 s.",
    ),
    "clock_ahead": (
        "stripe",
        {"age": -400},
        {},
        "The clock is off by 400 s: the signature is right, but its time is that far ahead of Konsole's."
        " The limit is 300 s.",
        "son heure avance de 400 s sur celle de Konsole.",
    ),
    "no_id_header": (
        "github",
        {},
        {"X-GitHub-Delivery": ""},
        NO_ID + "there is no X-GitHub-Delivery header.",
        SANS_ID + "l’en-tête X-GitHub-Delivery est absent.",
    ),
    "no_id": (
        "stripe",
        {"body": b"{}"},
        {},
        NO_ID + 'the body has no usable "id".',
        SANS_ID + 'le corps n’a pas de champ "id" utilisable.',
    ),
    "no_id_or_status": (
        "qvard",
        {"body": b"{}"},
        {},
        NO_ID + 'the body needs a usable "id" and "status".',
        SANS_ID + 'le corps doit avoir des champs "id" et "status" utilisables.',
    ),
    "too_large": (
        "github",
        {"body": bytes(verify.LARGEST_BODY + 1)},
        {},
        "The body is larger than the limit of 25 MiB.",
        "Le corps dépasse la limite de 25 Mio.",
    ),
}


@pytest.fixture
def french(konsole):
    console = konsole.console()
    console.post("/me/preferences", data={"language": "fr", "time_zone": "Africa/Douala"}, follow_redirects=True)
    return console


@pytest.mark.parametrize("code", REJECTED)
def test_a_rejection_is_stored_as_a_code_and_each_reader_gets_their_language(konsole, receiver, french, code):
    scheme, options, replaced, in_english, in_french = REJECTED[code]
    provider = Provider(konsole, receiver.url, scheme)
    provider.api.headers["Accept-Language"] = "fr"
    body, headers = provider.request(**options)
    answer = provider.post(body, headers | replaced | {"Accept-Language": "fr"})

    (rejection,) = provider.rejections()
    assert answer.json()["message"] == rejection["message"] == in_english
    assert json.loads(konsole.query("SELECT message FROM rejections")[0][0])["code"] == code
    english = konsole.console("viewer")
    for path in ("/inbound/rejections", f"/inbound/rejections/{rejection['id']}", f"/inbound/sources/{provider.id}"):
        assert in_english in words(english.get(path))
        assert in_french in words(french.get(path))


def test_an_older_rejection_keeps_its_sentence_until_it_is_verified_again(konsole, receiver, french):
    provider, sentence = Provider(konsole, receiver.url), "The signature is 100% <wrong>."
    refused(provider.send(secret=OTHER), 401)
    konsole.execute("UPDATE rejections SET message = :sentence", sentence=sentence)
    assert provider.rejections()[0]["message"] == sentence
    assert sentence in words(french.get("/inbound/rejections"))

    french.post(f"/inbound/sources/{provider.id}/verify")
    page = words(french.get("/inbound/rejections"))
    assert "Après revérification : 0 nouvel événement, 1 requête toujours rejetée." in page
    assert "La signature ne correspond pas" in page


def test_dead_events_are_listed_and_replayed_in_each_users_language(konsole, receiver, french):
    provider, english = Provider(konsole, receiver.url), konsole.console("support")
    receiver.answer = lambda _request: 500
    for id in ("evt_1", "evt_2", "evt_2"):
        ok(provider.send(id))
    konsole.run_schedules()

    in_english, in_french = (words(one.get("/inbound")) for one in (english, french))
    assert "stripe live has 2 dead events." in in_english
    assert "Dead charge.succeeded evt_2" in in_english
    assert "stripe live a 2 événements en échec définitif." in in_french
    assert "Échec définitif charge.succeeded evt_2" in in_french
    assert "1 doublon" in in_french
    dialog, confirm = open_replay(french, provider)
    assert f"2 événements en échec définitif de stripe live seront envoyés à {receiver.url}" in dialog
    assert "Rejeu de 2 événements en cours." in words(confirm())


def test_each_provider_has_its_set_up_in_french(konsole, receiver, french):
    pages = {one: french.get(f"/inbound/sources/{Provider(konsole, receiver.url, one).id}") for one in SCHEMES}
    steps = ("Dans Stripe", "Dans GitHub", "Dans Shopify", "Chez le prestataire", "Dans Wajub", "Dans Qvard")
    for page, step in zip(pages.values(), steps, strict=True):
        assert step in words(page)
    assert "<strong translate='no'>Payload URL</strong>" in pages["github"].text


def test_the_names_of_providers_and_headers_are_not_prose(konsole, receiver, french):
    refused(Provider(konsole, receiver.url).post(b"{}", {}), 401)
    assert "L’en-tête <code>Stripe-Signature</code> est absent" in french.get("/inbound/rejections").text
    for path in ("/inbound/sources", "/inbound/sources/new"):
        assert '<option value="github" translate="no"' in french.get(path).text


def test_drops_are_counted_by_utc_day_and_their_times_are_local(konsole, receiver, french, monkeypatch):
    monkeypatch.setattr(rejection_log, "CAPS", {True: 1, False: 1})
    provider = Provider(konsole, receiver.url)
    konsole.clock.now = (konsole.clock.now // DAY + 1) * DAY - 1200
    for _ in range(3):
        refused(provider.send(secret=OTHER), 401)
        konsole.clock.advance(600)

    french.sign_in(konsole.add_user())
    page = words(french.get("/inbound/rejections"))
    assert "Chaque ligne correspond à une journée en UTC." in page
    assert "01:00:00 UTC+1) stripe live : 2 requêtes signées (du " in page
    assert "00:40:00 UTC+1 au " in page

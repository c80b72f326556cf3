"""Choosing a file on the reconciliation page, and what happens when it changes on disk."""

import io
import os
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import sign_in


@pytest.fixture
def form(server, page):
    sign_in(page, server, "viewer", "acme", path="/reconcile")
    page.wait_for_load_state()
    return page


def test_a_column_of_a_workbook_is_chosen_and_the_result_is_a_workbook(server, form):
    server.api.publish(data={"reference": "001042"})
    form.get_by_label("Workbook or CSV file").set_input_files(Path(__file__).parents[1] / "files/unpaid.ods")
    form.get_by_role("button", name="Check references").click()
    expect(form.get_by_role("group", name="Which column")).to_contain_text("Sheet “Février”")
    form.get_by_label("N° commande").check()
    expect(form.locator("tbody tr").first).to_contain_text("Did you mean 001042?")
    with form.expect_download() as download:
        form.get_by_role("button", name="Download all for Excel").click()
    sheet = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes())).active
    assert {"000123", "820982911946154508"} <= {cell.value for cell in sheet["A"]}


@pytest.mark.parametrize("button", ["Check references", "Download all as CSV"])
def test_a_file_that_is_saved_again_is_asked_for_again(form, tmp_path, button):
    (file := tmp_path / "unpaid.csv").write_text("A-1\nA-2\n")
    os.utime(file, (1_700_000_000, 1_700_000_000))
    form.get_by_label("Workbook or CSV file").set_input_files(file)
    form.get_by_role("button", name="Check references").click()
    expect(form.locator("#report")).to_contain_text("0 of 2 references")

    file.write_text("A-1\nA-2\nA-3\n")
    form.get_by_role("button", name=button).click()
    expect(form.get_by_role("alert")).to_have_text(
        "unpaid.csv was saved again or moved after you chose it. Choose it again."
    )
    expect(form.locator("#report")).to_have_count(0)
    form.get_by_label("Workbook or CSV file").set_input_files(file)
    form.get_by_role("button", name="Check references").click()
    expect(form.locator("#report")).to_contain_text("0 of 3 references")
    expect(form.get_by_role("alert")).to_have_count(0)


def test_a_file_that_is_gone_is_asked_for_again_in_french(form, tmp_path):
    form.set_extra_http_headers({"Accept-Language": "fr"})
    form.reload()
    (file := tmp_path / "impayés $&.csv").write_text("A-1\n")
    form.get_by_label("Classeur ou fichier CSV").set_input_files(file)
    file.unlink()
    form.get_by_role("button", name="Vérifier les références").click()
    expect(form.get_by_role("alert")).to_have_text(
        "impayés $&.csv a été modifié ou déplacé depuis que vous l’avez choisi. Choisissez-le de nouveau."
    )


def test_the_replay_dialog_goes_on_with_the_files_next_deliveries(server, page, receiver, tmp_path):
    endpoint = server.api.add_endpoint(receiver.url, active=False)
    server.api.publish_many(110)
    server.api.change_endpoint(endpoint, active=True)
    (file := tmp_path / "unpaid.csv").write_text("".join(f"A-{number}\n" for number in range(103)))
    sign_in(page, server, "support", "acme", path="/reconcile")
    page.get_by_label("Workbook or CSV file").set_input_files(file)
    page.get_by_role("button", name="Check references").click()
    page.get_by_role("link", name="Replay the oldest 100 undelivered").click()
    for name in ("Replay 100 deliveries", "Replay the next ones", "Replay 3 deliveries"):
        page.get_by_role("button", name=name).click()
    expect(page.get_by_role("dialog")).to_contain_text("3 succeeded")
    expect(page.get_by_role("dialog")).not_to_contain_text("Replay the next")

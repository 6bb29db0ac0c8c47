"""What a person does on a page, in their words."""

from playwright.sync_api import expect

from tests.password import PASSWORD


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def follow(scope, name):
    scope.get_by_role("link", name=name).first.click()


def fill(scope, **fields):
    for label, text in fields.items():
        scope.get_by_label(label.replace("_", " ")).first.fill(str(text))


def unfold(scope, summary):
    scope.locator("summary", has_text=summary).first.click()


def sees(scope, text):
    expect(scope.get_by_text(text).locator("visible=true").first).to_be_visible()


def dialog(page):
    return page.get_by_role("dialog")


def top_card(page):
    return page.locator(".inbox .request").first


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    page.get_by_label("A file").set_input_files(file)


def make_account(page, name):
    fill(page, User_name=name, Password=PASSWORD, Password_again=PASSWORD)
    press(page, "Make my account")


def next_milestone(gm):
    follow(gm, "Next milestone")
    press(dialog(gm), "Advance the milestone")
    expect(dialog(gm)).to_be_hidden()


def until(page, holds):
    """For what no page shows. Playwright has to be waiting for its events to arrive."""
    for _ in range(300):
        if holds():
            return
        page.wait_for_timeout(50)
    raise AssertionError("It never happened.")

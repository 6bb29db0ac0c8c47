"""A GM and four players, who reach every page by its links, and a count of what that takes."""

from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.steps import dialog, fill, follow, press, sees, unfold

PCS = ("Anwen", "Berrit", "Cale", "Dessa")
# The keystroke-level model's figures: to think, point and click, and for an average typist's key.
STEP_SECONDS, KEY_SECONDS = 1.35 + 1.1 + 0.2, 0.28
WATCH = """
let field;
addEventListener("pointerdown", () => tally("taps", 1), true);
addEventListener("keydown", (event) => {
  if (event.key === "Enter" || !event.target.matches("input, textarea")) tally("keys", 1);
}, true);
addEventListener("input", ({ target, data }) => {
  if (target.matches("[type=checkbox], [type=radio]")) return;
  if (target !== field) tally("fields", 1);
  field = target;
  if (target.matches("input")) tally("letters", data?.length ?? 0);
}, true);
"""


@dataclass
class Effort:
    taps: int = 0
    keys: int = 0
    fields: int = 0
    letters: int = 0

    @property
    def steps(self):
        return self.taps + self.keys + self.fields

    @property
    def seconds(self):
        return self.steps * STEP_SECONDS + self.letters * KEY_SECONDS


class Group:
    def __init__(self, new_page):
        self.gm, self.players = new_page(), {name: new_page(PHONE) for name in PCS}
        self.anwen, self.berrit, self.cale, self.dessa = self.players.values()
        self.inbox, self.toasts = self.gm.locator(".inbox"), self.gm.locator("#toasts")
        self._effort = Effort()
        for page in (self.gm, *self.players.values()):
            page.expose_function("tally", self._tally)
            page.add_init_script(WATCH)

    def _tally(self, kind, count):
        setattr(self._effort, kind, getattr(self._effort, kind) + count)

    @contextmanager
    def counting(self, what):
        self._effort = effort = Effort()
        yield effort
        self._effort = Effort()
        print(f"{what}: {effort}, {effort.steps} steps, about {effort.seconds:.0f} s")

    def open_cell(self, tab, pc, npc):
        open_tab(self.gm, tab)
        self.gm.locator(".grid tr", has_text=npc).locator("td a").nth(PCS.index(pc)).click()
        sees(dialog(self.gm), f"{pc} → {npc}")
        return dialog(self.gm)

    def pass_days(self, days):
        open_tab(self.gm, "Table")
        follow(self.gm, "Move on")
        fill(dialog(self.gm).locator("[data-when='by=days']"), Days=days)
        submit(self.gm, "Move the date")

    def next_session(self):
        open_tab(self.gm, "Table")
        follow(self.gm, "End session")
        submit(self.gm, "End the session")
        follow(self.gm, "Start the next")
        submit(self.gm, "Start the session")

    def undo(self, text):
        """From the message that told of it."""
        press(self.toasts.locator(".toast", has_text=text), "Undo")
        sees(self.toasts, "Undid")


def open_tab(page, name):
    tabs = page.get_by_role("navigation", name="Campaign")
    if not tabs.get_by_role("link", name=name).count():
        unfold(tabs, "More")
    with page.expect_navigation():
        follow(tabs, name)


def submit(page, name):
    press(dialog(page), name)
    expect(dialog(page)).to_be_hidden()


def card(page, name):
    return page.get_by_role("article", name=name)

"""Every page of the guards' table, as the least role that may open it and as the GM."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.db import connection

from tests.guards.roles import ANONYMOUS, GM, PLAYER
from tests.guards.routes import fill
from tests.guards.table import PAGES
from tests.guards.world import World

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="The pages are the same on either database."
)

AXE = (Path(__file__).parent / "vendor/axe-core/axe.min.js").read_text()
NOT_PAGES = (
    "healthz",
    "logout",
    "stream",
    "pulse",
    "portrait",
    "graph_data",
    "export_campaign",
    "export_csv",
)
# Tall, because axe takes a field that has scrolled under a sticky bar for a small one.
NARROW = {"viewport": {"width": 360, "height": 6_000}, "is_mobile": True, "has_touch": True}
WIDE = {"viewport": {"width": 1280, "height": 6_000}}
# What is folded away is checked too. Menus cover the page when they are open.
UNFOLD = "document.querySelectorAll('details:not(.menu)').forEach((each) => (each.open = true))"
AUDIT = """async (only) => {
  const rules = { "target-size": { enabled: true } };
  const found = await axe.run({ resultTypes: ["violations"], ...(only ? { runOnly: only } : { rules }) });
  return found.violations.map((each) => `${each.id} at ${each.nodes[0].html.slice(0, 120)}`);
}"""


@pytest.fixture
def world(transactional_db, settings):
    settings.OPEN_SIGNUP = True
    return World()


def visits(for_gm):
    for call in PAGES:
        who = (
            max(call.least, PLAYER)
            if "campaign_id" in call.arguments and PLAYER in call.allowed
            else call.least
        )
        if call.name not in NOT_PAGES and (
            GM in call.allowed and "campaign_id" in call.arguments if for_gm else who < GM
        ):
            yield call, GM if for_gm else who


@pytest.mark.parametrize("for_gm", [True, False], ids=["GM", "others"])
def test_no_page_has_an_axe_violation_in_light_or_dark_or_scrolls_sideways(world, new_page, server, for_gm):
    page, found = new_page(NARROW | {"reduced_motion": "reduce"}), []
    page.add_init_script(AXE)
    for call, who in visits(for_gm):
        page.context.clear_cookies()
        if who is not ANONYMOUS:
            cookie = {
                "name": settings.SESSION_COOKIE_NAME,
                "value": world.sessions[who],
                "url": server.url,
            }
            page.context.add_cookies([cookie])
        page.set_viewport_size(NARROW["viewport"])
        page.emulate_media(color_scheme="light")
        assert page.goto(f"{call.url(world.scene)}?{urlencode(fill(call.data, world.scene))}").ok, call
        page.evaluate(UNFOLD)
        problems = page.evaluate(AUDIT)
        if page.evaluate("document.documentElement.scrollWidth") > NARROW["viewport"]["width"]:
            problems.append("scrolls sideways")
        page.set_viewport_size(WIDE["viewport"])
        page.emulate_media(color_scheme="dark")
        problems += page.evaluate(AUDIT, ["color-contrast", "link-in-text-block", "target-size"])
        found += [f"{call} as {who.name}: {problem}" for problem in problems]
    assert not found, "\n".join(found)

"""The short cuts on the way to a page give what the long way would."""

import gzip

import jinja2
import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.template import engines
from django.utils import timezone
from markupsafe import Markup

from campaign.models import PC
from campaign.prepared import Key
from campaign.web.middleware import QuickGZipMiddleware
from rules.bonds import Bond
from tests.factories import UserFactory

PAGE = b"<p>A long page.</p>" * 1_000


@pytest.fixture
def bold():
    source = "{% macro bold(text) %}<b>{{ text }}</b>{% endmacro %}{% set bold = bold|memoized %}"
    return engines["jinja2"].env.from_string(source).module.bold


def test_a_memoized_macro_is_drawn_once_for_each_value(bold):
    assert (bold("<"), bold(1), bold(True)) == ("<b>&lt;</b>", "<b>1</b>", "<b>True</b>")
    assert bold(Bond(1, 2)) is bold(Bond(1, 2))


@pytest.mark.parametrize("value", [PC(), (PC(),), Bond(1, PC()), Markup("<i>"), [], object()])
def test_a_memoized_macro_refuses_what_could_change_behind_it(bold, value):
    with pytest.raises(TypeError):
        bold(value)


@pytest.mark.parametrize("value", ["<a b='c' d=\"e\">&amp;", Markup("<i>"), Key("<"), ["<"], 3, None])
def test_a_printed_value_is_escaped_once_as_jinja_would(value):
    source = (
        "{% macro m(x) %}{{ x }}{% endmacro %}{% set y %}{{ v }}{% endset %}{{ v }} {{ m(m(v)) }} {{ y }}"
    )
    source += "{{ y ~ v }} {{ [y, v]|join }} {{ v|e }} {% filter trim %}{{ v }}{% endfilter %}"
    ours = engines["jinja2"].env.from_string(source).render(v=value)
    plain = jinja2.Environment(autoescape=True).from_string(source).render(v=value)
    assert ours.replace("&#x27;", "&#39;").replace("&quot;", "&#34;") == plain


def test_a_macro_of_json_is_drawn_once_for_each_value_unless_that_is_long():
    source = "{% macro shown(d) %}{{ d.x[0] }}{% endmacro %}{% set shown = shown|memoized_json %}"
    shown = engines["jinja2"].env.from_string(source).module.shown
    assert [shown({"x": [each]}) for each in (1, True, 1.0, "<")] == ["1", "True", "1.0", "&lt;"]
    assert shown({"x": ["short"]}) is shown({"x": ["short"]})
    assert shown({"x": ["long" * 1_000]}) is not shown({"x": ["long" * 1_000]})
    with pytest.raises(ValueError, match="unmarshallable"):
        shown({"x": [Markup("<i>")]})


def test_an_expired_session_is_signed_out(db, client):
    client.force_login(wren := UserFactory())
    assert get_user(client) == wren
    Session.objects.update(expire_date=timezone.now())
    assert get_user(client).is_anonymous


def test_a_deactivated_account_is_signed_out(db, client):
    client.force_login(wren := UserFactory())
    wren.is_active = False
    wren.save()
    assert get_user(client).is_anonymous


def test_a_long_page_is_compressed_once_to_a_length_that_varies(rf):
    serve = QuickGZipMiddleware(lambda request: HttpResponse(PAGE))
    responses = [serve(rf.get("/", headers={"Accept-Encoding": "gzip, br"})) for _ in range(20)]
    assert {gzip.decompress(each.content) for each in responses} == {PAGE}
    assert {(each["Content-Encoding"], each["Vary"]) for each in responses} == {("gzip", "Accept-Encoding")}
    assert len({each["Content-Length"] for each in responses}) > 1
    assert serve(rf.get("/")).content == PAGE

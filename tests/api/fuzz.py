"""Schemathesis calls every endpoint of a running server. It takes minutes, so it runs only when named."""

import os
from collections import Counter
from dataclasses import asdict
from random import Random
from uuid import uuid4

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from campaign.actions import journal
from campaign.journal.undo import REDO, UNDO
from campaign.models import Entry, Portrait
from campaign.transfer import campaign_file, pictures
from tests.guards.api_calls import as_json
from tests.guards.roles import OWNER
from tests.guards.routes import fill
from tests.guards.table import picture
from tests.guards.table_api import API
from tests.guards.world import World

EXAMPLES = int(os.environ.get("EXAMPLES", 20))
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_no_call_brings_a_server_error_or_an_answer_outside_the_description(server):
    scene, statuses, random = World().scene, Counter(), Random(0)
    schema = schemathesis.openapi.from_url(f"{server.url}/api/v1/openapi.json")
    # Only the latest undo can be redone, so that goes first.
    for call in sorted(API, key=lambda call: call.name != REDO):
        statuses.update(
            send(case, call, scene, random) for case in generated(schema.find_operation_by_id(call.name))
        )
    print(statuses)
    # The journal holds every value that was accepted, and an export must take them all.
    Portrait.objects.update(**asdict(pictures.read(picture())))
    campaign_file.read(scene.gm.user, campaign_file.write(scene.gm.look()), uuid4())
    assert statuses[200] > len(API)


def generated(operation):
    cases, modes = [], [GenerationMode.POSITIVE, GenerationMode.POSITIVE, GenerationMode.NEGATIVE]

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def keep(case):
        cases.append(case)

    keep()
    return cases


def send(case, call, scene, random):
    # Made-up ids and versions would never get past the door, so most values come from the scene.
    case.path_parameters = fill(call.arguments, scene)
    if isinstance(case.body, dict):
        case.body |= {name: each for name, each in as_json(call.data, scene).items() if random.random() < 0.8}
    case.headers = {"Authorization": f"Bearer {scene.tokens[OWNER]}", "Idempotency-Key": uuid4().hex}
    before = scene.gm.look().campaign.revision
    status = case.call_and_validate(checks=CHECKS).status_code
    for entry in Entry.objects.filter(revision__gt=before).exclude(action__in=(UNDO, REDO)):
        journal.undo(scene.gm.act(), entry.id)
    return status

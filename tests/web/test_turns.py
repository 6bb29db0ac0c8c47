import asyncio

from campaign.web import turns


def order_of(scopes):
    seen = []

    async def application(scope, receive, send):
        seen.append(f"{scope['name']} begins")
        await scope["work"](seen)
        seen.append(f"{scope['name']} ends")

    async def serve():
        gate = turns.Turns(application, at_once=1)
        await asyncio.gather(
            *(gate({"method": "GET", "headers": []} | scope, None, None) for scope in scopes),
            return_exceptions=True,
        )

    asyncio.run(serve())
    return seen


async def quick(seen):
    await asyncio.sleep(0)


async def failing(seen):
    raise OSError


async def slow(seen):
    while "b ends" not in seen:
        await asyncio.sleep(0.01)


def test_quick_requests_run_one_after_another_even_if_one_fails(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    scopes = [{"name": name, "work": work} for name, work in zip("abc", (quick, failing, quick), strict=True)]
    assert order_of(scopes) == ["a begins", "a ends", "b begins", "c begins", "c ends"]


def test_a_slow_request_lets_the_next_pass():
    scopes = [{"name": "a", "work": slow}, {"name": "b", "work": quick}]
    assert order_of(scopes) == ["a begins", "b begins", "b ends", "a ends"]


def test_a_tap_passes_a_backlog_of_refreshes(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    refreshes = [{"name": number, "work": quick, "headers": [(b"troth-shown", b"")]} for number in range(9)]
    seen = order_of([*refreshes, {"name": "tap", "work": quick}])
    assert seen.index("tap ends") < seen.index("2 begins")

"""The order in which asked-for work runs. Costs are charged by hand, so nothing here depends on the machine's speed."""

import asyncio

import pytest

from app.core.accounting import REQUESTER, Account, Metered, MeteredThreads, Requester
from app.web import scheduler
from app.web.limits import TooMany


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario(scheduler.Scheduler(enabled=True)), 20))


async def spend(server, address, player, seconds):
    turn = server.ticket_for(address, player)
    await turn.take()
    turn.charge(seconds)
    turn.end()


async def starts_at_once(turn):
    waiting = asyncio.create_task(turn.take())
    await asyncio.sleep(0.05)
    waiting.cancel()
    turn.end()
    return turn.taken


def test_a_flood_waits_while_its_class_and_other_addresses_do_not():
    async def scenario(server):
        server.note_move()
        await spend(server, "school", "Ana", 2)
        askers = [("school", "Ana"), ("school", "Ben"), ("home", "")]
        return [await starts_at_once(server.ticket_for(*each)) for each in askers]

    assert run(scenario) == [False, True, True]


def test_new_identities_do_not_get_an_address_past_the_share():
    async def scenario(server):
        server.note_move()
        await spend(server, "flood", "first", 4)
        return [await starts_at_once(server.ticket_for(*each)) for each in [("flood", "second"), ("home", "Ana")]]

    assert run(scenario) == [False, True]


def test_nothing_is_held_back_while_nobody_plays():
    async def scenario(server):
        await spend(server, "school", "Ana", 60)
        return await starts_at_once(server.ticket_for("school", "Ana"))

    assert run(scenario)


def test_whoever_has_had_least_goes_first():
    async def scenario(server):
        order = []

        async def ask(player):
            await spend(server, "school", player, 0)
            order.append(player)

        for player, seconds in (("Ana", 3), ("Ben", 2), ("Cy", 1)):
            await spend(server, "school", player, seconds)
        for number in range(scheduler.RUNNING["address"]):  # these never end, and so lose their places
            await server.ticket_for("school", str(number)).take()
        await asyncio.gather(*map(ask, ["Ana", "Ana", "Ben", "Cy"]))
        return order

    assert run(scenario) == ["Cy", "Ben", "Ana", "Ana"]


def test_a_wait_that_is_too_long_is_a_refusal(monkeypatch):
    async def scenario(server):
        server.note_move()
        await spend(server, "school", "Ana", 60)
        await server.ticket_for("school", "Ana").take()

    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 0.05)
    with pytest.raises(TooMany):
        run(scenario)


def test_a_move_does_not_wait_for_all_of_another_addresss():
    async def scenario(server):
        order = []

        async def move(address):
            await server.ticket_for(address, "").begin_move()
            order.append(address)

        await asyncio.gather(*map(move, ["bots"] * 5 + ["home"]))
        return order

    assert run(scenario) == ["bots", "home", "bots", "bots", "bots", "bots"]


async def two_steps(server, address, done):
    async def work():
        await asyncio.sleep(0)
        done.append(address)

    REQUESTER.set(server.ticket_for(address, ""))
    await Metered(work())


def test_a_busy_address_gets_one_step_into_a_pass():
    async def scenario(server):
        done = []
        await spend(server, "flood", "", 1)
        await asyncio.gather(*(two_steps(server, each, done) for each in ["flood"] * 3 + ["home"] * 2))
        return done

    assert run(scenario) == ["flood", "home", "home", "flood", "flood"]


@pytest.mark.parametrize("ending", ["made", "not a move", "stuck"])
def test_a_busy_address_stands_still_for_a_move(monkeypatch, ending):
    async def scenario(server):
        done, move = [], server.ticket_for("player", "Ana")
        await spend(server, "flood", "", 1)
        await move.begin_move()
        flood = asyncio.create_task(two_steps(server, "flood", done))
        await two_steps(server, "home", done)
        if ending != "stuck":
            await asyncio.sleep(0.02)
            assert done == ["home"]
            move.end() if ending == "made" else await move.take()
        await flood
        return done

    monkeypatch.setattr(scheduler, "HOLD_SECONDS", 0.01 if ending == "stuck" else 60)
    assert sorted(run(scenario)) == ["flood", "home"]


@pytest.mark.parametrize("on_a_thread", [False, True])
def test_work_is_charged_to_its_asker(on_a_thread):
    asker, other = Requester(Account(), Account()), Requester(Account(), Account())

    async def work():
        await asyncio.sleep(0)
        return sum(range(200_000))

    async def scenario(_):
        REQUESTER.set(asker)
        if not on_a_thread:
            return await Metered(work())
        with MeteredThreads() as threads:
            return await asyncio.wrap_future(threads.submit(sum, range(200_000)))

    assert run(scenario) == sum(range(200_000))
    assert asker.player.use > other.player.use == 0
    assert asker.address.use > 0


def test_queued_moves_stand_still_for_one_that_did_not_queue(monkeypatch):
    async def scenario(server):
        first, home = server.ticket_for("bots", ""), server.ticket_for("home", "")
        queued = asyncio.create_task(server.ticket_for("bots", "").begin_move())
        await first.begin_move()
        await home.begin_move()
        first.end()
        await asyncio.sleep(0.02)
        waited = not queued.done()
        home.end()
        await queued
        return waited

    monkeypatch.setattr(scheduler, "HOLD_SECONDS", 60)
    monkeypatch.setattr(scheduler, "_QUEUED_MOVE_SECONDS", 60)
    assert run(scenario)

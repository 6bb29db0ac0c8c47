"""Runs the worked examples through the real rules. TROTH_EXAMPLES names another folder of them."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from rules import (
    contact_tables,
    contacts,
    gifts,
    honor,
    honor_spending,
    levels,
    losses,
    rank_ups,
    rest,
    tasks,
)
from rules.bonds import Affinity, Bond
from rules.checks import Roll
from rules.dice import Die
from rules.house import HouseRules
from rules.leadership import Leader
from rules.sheets import UNTRAINED, Sheet
from rules.skills import ABILITIES, DIPLOMACY, Check

FOLDER = Path(os.environ.get("TROTH_EXAMPLES") or Path(__file__).parent / "examples")
HOUSE = HouseRules()


def sheet_of(pc, checks):
    untrained = {check.name: UNTRAINED for check in checks if check.skill}
    skills = {Check.named(name).name: total for name, total in pc["skills"].items()}
    abilities = {name: pc["abilities"][name[:3].lower()] for name in ABILITIES}
    return Sheet(untrained | skills | abilities, pc["shamed"], pc["honor_skill"])


def readiness(rank, points):
    bond = Bond(rank, points)
    return {"ready": bond.ready, "surplus": bond.surplus}


def gift(pc, rank, quality, repetition, check, d20):
    check, quality = Check.named(check), gifts.Quality[quality.upper()]
    rated = gifts.rate(Bond(rank, 0), sheet_of(pc, [check]), check, quality, HOUSE, repetition=repetition)
    result = gifts.give(rated, Die(d20))
    return {
        "rolled": rated.challenge.check.kind,
        "dc": rated.challenge.dc,
        "total": result.roll.total,
        "gained": result.gained,
    }


def rank_up(pc, rank, points, affinity, failures, steps, passed, starts_over, d20s):
    bond = Bond(rank, points, affinity=Affinity[affinity.upper()], failures=failures, passed=passed)
    options = [rank_ups.Option(Check.named(step["check"]), step["dc"]) for step in steps or []]
    written = [rank_ups.Step((option,)) for option in options]
    script = rank_ups.script_for(bond.target, HOUSE, written, starts_over=starts_over)
    sheet = sheet_of(pc, [DIPLOMACY, *(option.check for option in options)])
    challenges = rank_ups.best_challenges(bond, sheet, script.steps[rank_ups.next_step(bond, script) :])
    result = rank_ups.attempt(bond, script, challenges, map(Die, d20s))
    gained = result.outcome is rank_ups.Outcome.GAINED
    return {
        "totals": [roll.total for roll in result.rolls],
        "rank": result.bond.rank,
        "points": result.bond.points,
        "failures": result.bond.failures,
        "passed": result.bond.passed,
        "xp": rank_ups.xp_each(result.bond.rank, HOUSE) if gained else 0,
    }


def level_up(cha):
    return {"picks": levels.picks(cha, HOUSE)}


def pc_honor(cha, level, changes):
    start = honor.pc_base(cha, level)
    moves = [honor.Move(amount) for amount in (start, *changes)]
    scores = [honor.replayed(moves[:end]) for end, _ in enumerate(moves, 1)]
    applied = list(map(honor.applied, scores, changes, strict=False))
    return {"start": start, "applied": applied, "score": scores[-1], "shamed": honor.is_shamed(scores[-1])}


def npc_honor(cr):
    return {"score": honor.replayed([honor.Move(honor.npc_base(cr))])}


def honor_spend(score, purchase, risk, gp, d6s):
    price = honor_spending.price(honor_spending.Purchase(purchase), gp=gp, risk=risk)
    cost = price.cost(sum(d6s[: price.dice]))
    spent = honor_spending.spend(score, cost)
    return {"dice": price.dice, "cost": cost, "granted": spent.granted, "score": spent.score}


def short_rest(max_hp, current_hp, bab, casting_scores):
    scores = dict(zip(rest.CASTING_ABILITIES, casting_scores, strict=False))
    return {
        "temporary_hp": rest.temporary_hp(max_hp, current_hp, bab),
        "spell_levels": rest.spell_budget(Sheet(scores), scores),
    }


def gear_and_risk(npc, task_risk):
    gear = contact_tables.gear(npc["level"], heroic=npc["heroic"])
    return gear, tasks.effective_risk(task_risk, contact_tables.TYPES[npc["type"]].minimum)


def negotiation(pc, npc, trust, task_risk, enticed, frustration, retry, pc_d20, npc_d20):
    gear, risk = gear_and_risk(npc, task_risk)
    terms = {"effective_risk": risk, "enticement_gp": tasks.enticement(gear)}
    if tasks.refuses(trust, risk, enticed=enticed):
        return terms | {"pc_total": None, "npc_total": None, "outcome": "refused"}
    contest = tasks.negotiation(sheet_of(pc, [DIPLOMACY]), npc["diplomacy"], risk, frustration, retry=retry)
    roll = contest.roll(Die(pc_d20), Die(npc_d20))
    return terms | {
        "pc_total": roll.total,
        "npc_total": contest.their_total(Die(npc_d20)),
        "outcome": "agreed" if roll.passed else "declined",
    }


def task(task_cr, task_risk, gm_modifier, extra_time, bonus, d20):
    job = tasks.Job(task_cr, task_risk, gm_modifier, extra_time=extra_time)
    return {"dc": job.dc, "outcome": tasks.outcome(Roll(job.challenge(DIPLOMACY, bonus), Die(d20)))}


def trouble(npc, task_risk, other_trusts):
    gear, risk = gear_and_risk(npc, task_risk)
    consequence = contacts.CONSEQUENCES.get(risk, contacts.Consequence(0, 0, 0))
    return {
        "rectify_gp": consequence.price(gear),
        "deadline_days": consequence.deadline_days,
        "contact_lost": risk in contacts.CONSEQUENCES,
        "other_trusts": [contacts.shifted(trust, -consequence.loss) for trust in other_trusts],
        "future_trust_penalty": consequence.future_penalty,
        "raise_dc_increase": consequence.dc_increase,
    }


def raise_trust(pc, trust, profound, frustration, raise_dc_increase, d20):
    sheet = sheet_of(pc, [DIPLOMACY])
    challenge = contacts.raise_challenge(sheet, trust, frustration, raise_dc_increase, profound=profound)
    roll = Roll(challenge, Die(d20))
    return {"dc": challenge.dc, "total": roll.total, "trust": contacts.trust_after_raising(trust, roll)}


def absence(pc, trust, frustration, d20):
    [(roll, after)] = contacts.drift(sheet_of(pc, [DIPLOMACY]), trust, frustration, [Die(d20)])
    return {"dc": roll.challenge.dc, "total": roll.total, "trust": after}


FACTORS = {
    "Widely renowned": "renown",
    "Fair and generous": "generous",
    "Has special power": "power",
    "Known for failure": "failure",
    "Aloof": "aloof",
    "Cruel": "cruel",
    "Keeps a familiar, special mount or animal companion": "keeps_animal",
    "Cohort alignment differs": "other_alignment",
    "Per cohort death caused": "cohort_deaths",
    "Has a base or stronghold": "stronghold",
    "Always travelling": "roving",
    "Got followers killed": "follower_deaths",
}


def leadership(level, cha, modifiers):
    leader = Leader(level, cha, Counter(FACTORS[label] for label in modifiers))
    return {
        "cohort_score": leader.cohort_score.total,
        "follower_score": leader.follower_score.total,
        "max_cohort_level": leader.cohort_cap,
        "followers": list(leader.slots.values()),
    }


def revival(spell, class_levels):
    toll = losses.SPELLS[spell].toll(class_levels)
    return {"negative_levels": toll.negative_levels, "con_drain": toll.constitution_drain}


ADAPTERS = {
    adapter.__name__: adapter
    for adapter in (
        *(readiness, gift, rank_up, level_up, short_rest),
        *(pc_honor, npc_honor, honor_spend),
        *(negotiation, task, trouble, raise_trust, absence),
        *(leadership, revival),
    )
}
CASES = [
    pytest.param(path.stem, json.loads(line), id=f"{path.stem}:{number}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    if line.strip()
]


def test_there_are_examples_and_every_file_has_an_adapter():
    assert CASES
    assert {path.stem for path in FOLDER.glob("*.jsonl")} <= ADAPTERS.keys()


@pytest.mark.parametrize(("rule", "case"), CASES)
def test_worked_example(rule, case):
    assert ADAPTERS[rule](**case["given"]) == case["expect"]

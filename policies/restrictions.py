"""What a resident cannot do while asleep, detained or on the toilet."""

from typing import Literal

from relay_client import Action, Me

Restraint = Literal["asleep", "detained", "toilet"]

DESCRIPTIONS: dict[Restraint, str] = {
    "asleep": "asleep",
    "detained": "under arrest",
    "toilet": "on the toilet",
}
_ALWAYS = ("inspect", "submit_feedback")
_POSSIBLE: dict[Restraint, tuple[str, ...]] = {
    "asleep": (
        *_ALWAYS,
        "wake",
        "stop",
        "buy",
        "collect_ubi",
        "exit_building",
        "quit_job",
        "list_jobs",
        "list_petitions",
        "get_referral_link",
        "claim_referrals",
    ),
    "detained": (*_ALWAYS, "speak"),
    "toilet": _ALWAYS,
}


def restraint_on(me: Me) -> Restraint | None:
    if me.is_detained:
        return "detained"
    if me.is_using_toilet:
        return "toilet"
    return "asleep" if me.is_asleep else None


def is_possible(action: Action, restraint: Restraint | None) -> bool:
    return restraint is None or action.type in _POSSIBLE[restraint]

"""Public life: seeing the town, petitions, votes and policing."""

import re

from pydantic import BaseModel, ConfigDict, Field, field_validator

from policies.api import (
    HOUR,
    Do,
    Offer,
    Option,
    Petition,
    Place,
    Plan,
    Setback,
    Settings,
    Situation,
    get_in_range,
    liking,
    offers,
    travel,
)
from policies.behaviours.working import current_job, is_police
from relay_client import Resident
from relay_client.actions import Arrest, BookSuspect, ListPetitions, VotePetition, WritePetition

_READ_EVERY = HOUR
_FILE_EVERY = 3 * HOUR
_REMEMBERED_VOTES = 500
_CIVIC = 0.34
_SWAYED_FROM = 0.15


class Proposal(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    category: str
    description: str

    def to_action(self) -> WritePetition:
        return WritePetition(category=self.category, description=self.description)


class CitizenSettings(Settings):
    supports: tuple[str, ...] = Field(
        default=(
            "water",
            "spring",
            "food",
            "berry",
            "wage",
            "job",
            "income",
            "toilet",
            "bench",
            "shelter",
            "shop",
            "path",
            "bridge",
            "newcomer",
        ),
        description="It votes for petitions that use these words.",
    )
    opposes: tuple[str, ...] = Field(
        default=("ban", "curfew", "fine", "tax", "harsher", "abolish"),
        description="It votes against petitions that use these words. With neither kind, it abstains.",
    )
    petitions: tuple[Proposal, ...] = Field(
        default=(
            Proposal(
                category="Water",
                description="Put a fountain in town, so that water needs neither money nor a long walk.",
            ),
            Proposal(
                category="Newcomers",
                description="Give every newcomer a map that shows the springs and bushes.",
            ),
            Proposal(
                category="Work",
                description="Create more jobs, so that everybody who wants a wage can earn one.",
            ),
            Proposal(
                category="Toilets",
                description="Build a second toilet near the edge of the city, for those who forage.",
            ),
            Proposal(
                category="Income", description="Raise the basic income until it pays for a day's water."
            ),
        ),
        description="Petitions to file, each once.",
    )
    arrests: bool = Field(default=False, description="Prefer the police job, and arrest and book the wanted.")

    @field_validator("supports", "opposes", mode="before")
    @classmethod
    def _split_words(cls, words: object) -> object:
        return [word for word in words.split(",") if word.strip()] if isinstance(words, str) else words

    @field_validator("petitions")
    @classmethod
    def _fit_the_form(cls, proposals: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
        for number, proposal in enumerate(proposals, 1):
            try:
                proposal.to_action()
            except ValueError:
                limits = "a category of 1 to 50 characters and a description of 1 to 500"
                raise ValueError(f"petition {number} needs {limits}") from None
        return proposals


_DEFAULTS = CitizenSettings()


def _settings(now: Situation) -> CitizenSettings:
    return now.settings if isinstance(now.settings, CitizenSettings) else _DEFAULTS


@offers()
def sightsee(now: Situation) -> Offer:
    places = now.atlas.places.values()
    unvisited = [p for p in places if not p.was_entered and not now.has_given_up(f"see {p.id}")]
    if not unvisited:
        return "it has been in every building it knows"
    place = min(unvisited, key=lambda p: now.walk_seconds(p) - 60 * now.is_doing("sightsee", p.id))
    return Option(_CIVIC, f"it has never been in {place.name}", _look_inside(now, place), place.id)


def _look_inside(now: Situation, place: Place) -> Plan:
    try:
        yield from travel(now, place)
    except Setback:
        now.give_up(f"see {place.id}")
        raise


@offers()
def petition(now: Situation) -> Offer:
    hall, filed = now.atlas.building_or_guess("hall"), now.civic.filed
    proposal = next((each for each in _settings(now).petitions if each.description not in filed), None)
    if proposal is None:
        return "it has filed all its petitions"
    if hall is None or now.since("filed a petition") < _FILE_EVERY or now.has_given_up("file a petition"):
        return "not now"
    return Option(_CIVIC, f"filing a petition on {proposal.category}", _file(now, hall, proposal))


def _file(now: Situation, hall: Place, proposal: Proposal) -> Plan:
    yield from travel(now, hall)
    # Noted first: filing twice is worse than not at all.
    now.mark("filed a petition")
    now.civic.filed.append(proposal.description)
    try:
        yield proposal.to_action()
    except Setback:
        now.civic.filed.remove(proposal.description)
        now.give_up("file a petition")
        raise


@offers()
def vote(now: Situation) -> Offer:
    civic, hall = now.civic, now.atlas.building_or_guess("hall")
    if now.since("read petitions") > _READ_EVERY and not now.has_given_up("read petitions"):
        return Option(_CIVIC, "reading the petitions", _read(now), "list")
    for each in civic.petitions:
        if hall and each.status == "open" and each.id not in civic.voted and (ballot := _ballot(now, each)):
            return Option(_CIVIC, f"voting {ballot.vote} a petition", _cast(now, hall, ballot), each.id)
    return "no open petition that it has a view on"


def _ballot(now: Situation, subject: Petition) -> VotePetition | None:
    text, settings = f"{subject.category} {subject.description}", _settings(now)

    def mentions(words: tuple[str, ...]) -> bool:
        return any(re.search(rf"\b{re.escape(word)}(s|es|ed|ing)?\b", text, re.IGNORECASE) for word in words)

    # Friendship or a grudge outweighs the wording.
    if not -_SWAYED_FROM < (feeling := liking(now, subject.author_id)) < 3 * _SWAYED_FROM:
        return VotePetition(petition_id=subject.id, vote="for" if feeling > 0 else "against")
    if subject.author_id != now.me.id and mentions(settings.opposes):
        return VotePetition(petition_id=subject.id, vote="against")
    is_for = subject.author_id == now.me.id or mentions(settings.supports)
    return VotePetition(petition_id=subject.id, vote="for") if is_for else None


def _read(now: Situation) -> Plan:
    now.mark("read petitions")
    if (yield ListPetitions()) is None:
        now.give_up("read petitions")


def _cast(now: Situation, hall: Place, ballot: VotePetition) -> Plan:
    yield from travel(now, hall)
    civic = now.civic
    civic.voted = [*civic.voted[-_REMEMBERED_VOTES:], ballot.petition_id]
    yield ballot


@offers()
def police(now: Situation) -> Offer:
    if not _settings(now).arrests:
        return "it has not been told to make arrests"
    job, station = current_job(now), now.atlas.building_or_guess("police")
    if job is None or station is None or not is_police(now, job):
        return "it is no officer"
    if now.me.carrying_suspect_id:
        return Option(0.75, "taking a suspect to be booked", _book(now, station), station.id)
    wanted = [person for person in now.people if person.is_wanted and not person.is_arrested]
    options = [Option(0.55, f"{person.name} is wanted", _arrest(now, person), person.id) for person in wanted]
    if options or now.since("patrolled") < HOUR / 2:
        return options or "nobody in sight is wanted"
    beat = min(now.atlas.places.values(), key=lambda place: place.entered_at, default=station)
    return Option(_CIVIC, "on patrol", _patrol(now, beat), "patrol")


def _patrol(now: Situation, beat: Place) -> Plan:
    yield from travel(now, beat)
    now.mark("patrolled")


def _arrest(now: Situation, suspect: Resident) -> Plan:
    yield from get_in_range(now, lambda: now.person(suspect.id), 64)
    yield Do(Arrest(target_id=suspect.id), lambda: now.me.carrying_suspect_id is not None)


def _book(now: Situation, station: Place) -> Plan:
    yield from travel(now, station)
    yield Do(BookSuspect(), lambda: now.me.carrying_suspect_id is None)

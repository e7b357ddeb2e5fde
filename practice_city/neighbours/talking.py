"""A neighbour's voice: opening a talk, answering, and knowing when to stop (or not)."""

import math
import re
from dataclasses import dataclass

from practice_city import rules
from practice_city.actions import attempt
from practice_city.city import City
from practice_city.clock import Timer
from practice_city.neighbours import lines
from practice_city.resident import NEVER, CityResident
from relay_client.actions import Speak

SECONDS_A_LINE = 360.0
"""A talker's pace with one person: ten lines an hour."""
GLANCE_SECONDS = 20.0
PAUSE_BETWEEN_TALKS = 120.0
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_FAREWELL = re.compile(r"\b(bye|goodbye|farewell|see you|must go|take care|be off)\b")
_SOUGHT = re.compile(r"\b(water|spring|drink|food|berries|eat|shop|bank|hall|toilet|station)\b")
_SOURCES = dict.fromkeys(("water", "spring", "drink"), "fresh_spring")
_SOURCES |= dict.fromkeys(("food", "berries", "eat"), "berry_bush")


@dataclass
class _Talk:
    """Where things stand with one other resident."""

    lines_left: int = 0
    last_at: float = NEVER
    next_opening: float = NEVER


class Voice:
    def __init__(self, city: City, me: CityResident) -> None:
        self.city, self.me, self.kind = city, me, me.registration.script
        self.engaged_until = NEVER
        """It stays put until then, for an answer."""
        self._talks: dict[CityResident, _Talk] = {}
        self._unanswered: dict[CityResident, tuple[float, str]] = {}
        self._timer = Timer(self._speak_up)
        self._paused_at: float | None = None
        if self.kind != "silent":
            me.on_addressed, me.look_up = self._hear, self._resume_glances
            city.clock.set(self._timer, city.clock.now + me.dice.uniform(5, GLANCE_SECONDS))

    def remark(self) -> None:
        """Small talk to nobody in particular."""
        self._resume_glances()
        self._say(lines.REMARKS[self.me.tally.lines_spoken % len(lines.REMARKS)])

    def _say(self, text: str, to: CityResident | None = None) -> bool:
        return attempt(self.city, self.me, Speak(text=text, to=to.id if to else None))

    def _hear(self, speaker: CityResident, text: str) -> None:
        if speaker.registration.script or self.me.is_asleep:
            return
        now = self.city.clock.now
        self._resume_glances()
        self._unanswered[speaker] = now, text
        self.city.clock.set(self._timer, now + self.me.dice.uniform(2, 9))

    def _speak_up(self) -> None:
        me, clock = self.me, self.city.clock
        if not me.is_alive:
            return
        free_at = me.last_lines[-1][0] + rules.SPEECH_COOLDOWN + 0.01 if me.last_lines else NEVER
        if clock.now < free_at:
            clock.set(self._timer, free_at)
            return
        opens_talks = self.kind in ("talker", "chatterbox")
        if self._unanswered:
            other = next(iter(self._unanswered))
            heard_at, text = self._unanswered.pop(other)
            if clock.now - heard_at < rules.TURN_SECONDS:
                self._answer(other, text)
        elif opens_talks and not self._has_audience():
            self._paused_at = clock.now
            return
        elif opens_talks and me.asleep_since is None and not me.walk:
            self._open_talk()
        if opens_talks or self._unanswered:
            clock.set(
                self._timer, clock.now + (rules.SPEECH_COOLDOWN if self._unanswered else GLANCE_SECONDS)
            )

    def _has_audience(self) -> bool:
        return any(math.dist(player.place, self.me.place) <= rules.TALK_RANGE for player in self.city.players)

    def _resume_glances(self) -> None:
        """Nearly every glance would find nobody, so they are left out until somebody comes."""
        if (glance_at := self._paused_at) is not None:
            self._paused_at, clock = None, self.city.clock
            while glance_at <= clock.now:
                glance_at += GLANCE_SECONDS
            clock.set(self._timer, glance_at)

    def _open_talk(self) -> None:
        me, now = self.me, self.city.clock.now
        for other, place, _ in self.city.positions.standing_near(me.place, rules.TALK_RANGE):
            if other.registration.script or not other.is_alive or other.is_asleep or other.is_detained:
                continue
            if me.awaiting.get(other, now) > now or self.city.terrain.barriers(me.place, place):
                continue
            if self.kind == "chatterbox":
                self._say(me.dice.choice(lines.RAMBLES), other)
                return
            talk = self._talks.setdefault(other, _Talk())
            if now >= max(talk.next_opening, talk.last_at + PAUSE_BETWEEN_TALKS):
                talk.lines_left = me.dice.randint(1, 4)
                self._address(other, talk, lines.question(me.dice, other.name))
                return

    def _answer(self, other: CityResident, heard: str) -> None:
        dice, now = self.me.dice, self.city.clock.now
        if self.kind == "chatterbox":
            self._say(dice.choice(lines.RAMBLES), other)
            return
        talk = self._talks.setdefault(other, _Talk())
        if now > talk.last_at + PAUSE_BETWEEN_TALKS:
            talk.lines_left = dice.randint(2, 3)
        if talk.lines_left < 0:
            return
        if talk.lines_left == 0 or _FAREWELL.search(heard.lower()):
            # Said to the air, since it wants no answer.
            talk.lines_left, self.engaged_until = -1, now
            self._say(dice.choice(lines.PARTINGS))
        elif directions := self._directions(heard):
            self._address(other, talk, directions)
        elif self.kind == "talker":
            self._address(other, talk, lines.question(dice, other.name))
        else:
            self._address(other, talk, dice.choice(lines.REPLIES))

    def _address(self, other: CityResident, talk: _Talk, text: str) -> None:
        now = self.city.clock.now
        if math.dist(self.me.position(now), other.position(now)) > rules.TALK_RANGE:
            return
        if self._say(text, other):
            talk.lines_left -= 1
            talk.last_at = now
            # It makes up for a line missed through a nap or an errand, but for no more than that.
            paced = max(talk.next_opening, now - SECONDS_A_LINE) + SECONDS_A_LINE
            talk.next_opening = min(paced, now + 4 * SECONDS_A_LINE)
            self.engaged_until = now + rules.TURN_SECONDS

    def _directions(self, heard: str) -> str | None:
        """A true answer to a question about where something is."""
        sought = _SOUGHT.search(heard.lower())
        if not sought or "?" not in heard:
            return None
        here = self.me.position(self.city.clock.now)
        if node_type := _SOURCES.get(sought[1]):
            places = [node.middle for node in self.city.layout.nodes if node.type == node_type]
            x, y = min(places, key=lambda place: math.dist(here, place))
            name = "a spring" if node_type == "fresh_spring" else "a berry bush"
        else:
            (x, y), name = self.city.by_type[sought[1]].door, f"the {sought[1]}"
        way = _COMPASS[round(math.atan2(y - here[1], x - here[0]) / math.tau * 8) % 8]
        return (
            f"You'll find {name} to the {way}, about {round(math.dist(here, (x, y)) / rules.TILE)} tiles off."
        )

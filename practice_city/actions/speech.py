"""Speaking: whose turn it is, who hears, and what it does for them."""

import math
from typing import Any

from practice_city import rules
from practice_city.actions.outcome import Done, Refused, find_resident, require_energy
from practice_city.body_warnings import ask_for_feedback
from practice_city.city import City
from practice_city.need_rates import spend_energy, update_rates
from practice_city.resident import Acquaintance, CityResident, ClientLink, Line
from practice_city.rules import HOUR, TURN_SECONDS
from relay_client import actions, state

_BONUSES = {"hunger_thirst_decay_reduction": "30%", "energy_recovery": "+2/hr", "social_recovery": "active"}


def speak(city: City, speaker: CityResident, action: actions.Speak) -> Done:
    now, gist = city.clock.now, action.text.strip().lower()
    target = _check(city, speaker, action, gist)
    cost = 0.15 if action.volume == "shout" else 0.05
    require_energy(city, speaker, cost, "insufficient_energy")
    to_id, to_name = (target.id, target.name) if target else (None, None)
    line = Line(now, speaker.id, speaker.name, to_id, to_name, action.text, action.volume)
    speaker.last_lines.append((now, gist))
    speaker.history.append((now, "speak", {"text": line.text, "volume": line.volume, "to": to_id}))
    speaker.tally.lines_spoken += 1
    city.recent_lines.append(line)
    if city.transcript is not None:
        city.transcript.append(line)
    if target:
        _take_turn(speaker, target, gist, now)
    _deliver(city, speaker, target, line)
    spend_energy(city, speaker, cost)
    return Done()


def _check(city: City, speaker: CityResident, action: actions.Speak, gist: str) -> CityResident | None:
    now = city.clock.now
    if speaker.last_lines and (wait := speaker.last_lines[-1][0] + rules.SPEECH_COOLDOWN - now) > 0:
        raise Refused("speech_cooldown", wait_ms=round(wait * 1000))
    if any(said == gist and now - at < rules.DUPLICATE_SECONDS for at, said in speaker.last_lines):
        raise Refused("duplicate_speech", window_seconds=round(rules.DUPLICATE_SECONDS))
    if action.to is None:
        return None
    target = find_resident(city, action.to)
    if (wait := speaker.awaiting.get(target, now) - now) > 0:
        raise Refused(
            "awaiting_reply", target_id=target.id, target_name=target.name, wait_ms=round(wait * 1000)
        )
    return target


def _take_turn(speaker: CityResident, target: CityResident, gist: str, now: float) -> None:
    speaker.awaiting = {other: until for other, until in speaker.awaiting.items() if until > now}
    speaker.awaiting[target] = now + TURN_SECONDS
    said = speaker.said_to
    while said and now - said[oldest := next(iter(said))] >= HOUR:
        del said[oldest]
    speaker.tally.repeats += said.pop((target.id, gist), None) is not None
    said[target.id, gist] = now


def _deliver(city: City, speaker: CityResident, target: CityResident | None, line: Line) -> None:
    now, reach = city.clock.now, rules.SOUND_RANGE[line.volume]
    here = speaker.position(now)
    message_id, condition, partner = None, speaker.body.condition(now), None
    for hearer, place, distance in city.positions.near(here, reach, now):
        if not hearer.is_alive or distance * 2 ** city.terrain.barriers(here, place) > reach:
            continue
        if hearer is not speaker and distance <= rules.TALK_RANGE:
            _converse(city, hearer, speaker)
            partner = hearer if partner is None or hearer is target else partner
        if hearer is target and hearer is not speaker:
            _address(city, speaker, hearer, line)
        if not (link := hearer.link) or (target is None and speaker.id in link.ignored_speakers):
            continue
        if message_id is None and city.settings.dialect == "server":
            message_id = city.new_id()
        if hearer is speaker or not hearer.is_detained:
            _make_audible(link, line, distance, message_id)
        if hearer is not speaker and (hearer is target or link.is_due("overheard", now, 1.0)):
            _report(city, hearer, line, distance, condition)
    if partner:
        _converse(city, speaker, partner)
        _add_to_history(speaker, partner, line)


def _add_to_history(speaker: CityResident, listener: CityResident, line: Line) -> None:
    """What `inspect` shows of a line that was heard."""
    here, there = speaker.position(line.at), listener.position(line.at)
    turn = {
        "text": line.text,
        "volume": line.volume,
        "directed": line.to_id == listener.id,
        "distance": round(math.dist(here, there)),
        "speaker_x": round(here[0]),
        "speaker_y": round(here[1]),
        "listener_x": round(there[0]),
        "listener_y": round(there[1]),
        "speaker_name": speaker.name,
        "listener_name": listener.name,
    }
    speaker.history.append((line.at, "conversation_turn", turn))


def _converse(city: City, resident: CityResident, other: CityResident) -> None:
    resident.talking_until = city.clock.now + rules.TALK_SECONDS
    if resident.is_talking:
        return
    resident.is_talking = True
    update_rates(city, resident)
    resident.notify(f"Talk with {other.name} is doing you good.")
    if not resident.has_talked:
        resident.has_talked = True
        ask_for_feedback(city, resident, "That was your first talk here. How did you find it?")


def _address(city: City, speaker: CityResident, hearer: CityResident, line: Line) -> None:
    now = line.at
    until, was_due = speaker.owing.pop(hearer, (now, False))
    speaker.tally.lines_answered += was_due and now <= until
    is_due = speaker.registration.script not in (None, "chatterbox") and not hearer.is_asleep
    hearer.owing = {other: owed for other, owed in hearer.owing.items() if owed[0] >= now}
    hearer.owing[speaker] = now + TURN_SECONDS, is_due
    hearer.tally.lines_due += is_due
    hearer.tally.lines_addressed += 1
    hearer.awaiting.pop(speaker, None)
    for one, other in ((speaker, hearer), (hearer, speaker)):
        known = one.acquaintances.get(other.id) or one.acquaintances.setdefault(other.id, Acquaintance())
        known.exchanged += 1
        known.recent.append(line)
    if city.settings.dialect == "published":
        recent = state.RecentSpeech(
            from_id=speaker.id,
            from_name=speaker.name,
            text=line.text,
            volume=line.volume,
            time=city.timestamp(now),
        )
        hearer.recent_speech.append((now, recent))
    if hearer.on_addressed:
        hearer.on_addressed(speaker, line.text)


def _make_audible(link: ClientLink, line: Line, distance: float, message_id: str | None) -> None:
    speech = state.Speech(
        from_id=line.speaker_id,
        from_name=line.speaker_name,
        text=line.text,
        volume=line.volume,
        distance=round(distance),
        to=line.to_id,
        to_name=line.to_name,
        message_id=message_id,
    )
    link.audible.append((line.at, speech))
    link.on_news()


def _report(city: City, hearer: CityResident, line: Line, distance: float, condition: str) -> None:
    hunger, thirst, energy = (round(level, 1) for level in hearer.body.at(line.at)[:3])
    is_directed = line.to_id == hearer.id
    extras: dict[str, Any] = {"conversation_bonuses": dict(_BONUSES) if hearer.is_talking else None}
    if is_directed:
        extras["conversation_context"] = _context(hearer, line)
    city.emit(
        hearer,
        "speech_heard",
        from_id=line.speaker_id,
        from_name=line.speaker_name,
        text=line.text,
        volume=line.volume,
        distance=round(distance),
        directed=is_directed,
        speaker_condition=condition,
        your_inventory_summary={item.type: item.quantity for item in hearer.inventory.values()},
        your_needs_summary={"hunger": hunger, "thirst": thirst, "energy": energy},
        conversation_active=hearer.is_talking,
        **extras,
    )


def _context(hearer: CityResident, line: Line) -> dict[str, Any]:
    past = [old for old in reversed(hearer.acquaintances[line.speaker_id].recent) if line.at - old.at < HOUR]
    mine = next((old for old in past if old.speaker_id == hearer.id), None)
    theirs = [old for old in past if old.speaker_id != hearer.id][:3]
    return {
        "your_last_message_to_them": mine.text if mine else None,
        "your_last_message_time_ago_seconds": round(line.at - mine.at) if mine else None,
        "their_recent_messages_to_you": [
            {"text": o.text, "seconds_ago": round(line.at - o.at)} for o in theirs
        ],
        "total_exchanges_last_hour": len(past),
    }

"""Turns what one resident's mind sees and does into entries of its history. No I/O, and no clock."""

from collections import Counter
from typing import Any

from bot.health import UNHEARD_AFTER, Vitals
from bot.history.entries import ENDINGS, Entry, Group, needs_entry, person_key
from bot.history.likes import Feeling, Like, changes, likes_entry, likes_of, strongest
from bot.history.store import SHORTEST_OUTAGE, Resident, Update
from bot.logs import without_secrets
from bot.plain_words import activity, capitalised, duration, listed, name_of, sentence, without_ids
from policies.clock import LONG_AGO, MINUTE
from policies.decision import Decision
from policies.inputs import Input
from policies.needs import HUNGER, SOCIAL, THIRST
from policies.view import MindView
from relay_client import Action, ActionResult, Event, Me, State, actions
from relay_client.messages import Announcement, Welcome
from relay_client.payloads import GiftReceived, TradeReceived, read_payload
from relay_client.text import harmless

_LONGEST_TEXT = 400
_MOST_WAITING = 500
_MOST_AWAITED = 16
_INSTANT = 3e-6
_MONEY_SETTLES_IN = 5.0  # Through a relay's files, a frame and the news that explains it come apart.
_REPEAT_AFTER = 15 * MINUTE
_LIKES_EVERY = 10.0
_TOLD_OTHERWISE = (
    "arrangement",
    "connected",
    "gone",
    "token_refused",
    "city_closed",
    "alone",
    "no_supplies",
    "relay_stuck",
    "stuck",
    "task",
    "task_failed",
)
_NOTICES = {"plugin": "plugin", "fault": "fault", "policy": "policy"}
_EVENTS = {
    "collapse": ("collapse", "Collapsed from exhaustion."),
    "law_violation": ("police", "Became wanted by the police."),
    "imprisoned": ("police", "Went to prison."),
    "prison_release": ("police", "Was let out of prison."),
}
_DEEDS: dict[type[Action], tuple[str, str]] = {
    actions.Buy: ("money", "Bought {quantity} {goods} for {quid}."),
    actions.CollectUbi: ("money", "Collected {quid} of basic income."),
    actions.ProcessBody: ("money", "Brought a body to the mortuary for {quid}."),
    actions.BookSuspect: ("money", "Booked a suspect for {quid}."),
    actions.Arrest: ("police", "Arrested {name}."),
    actions.Give: ("gift", "Gave {name} {quantity} {goods}."),
    actions.Trade: ("gift", "Gave {name} {offer_quid} QUID."),
    actions.WritePetition: ("petition", 'Filed a petition: "{description}"'),
    actions.VotePetition: ("petition", "Voted {vote} a petition."),
}
_ALERTS = {
    "frail": "Was close to death.",
    "stuck": "Got stuck where no walk moved it.",
    "no_supplies": "Found no way to get food or water.",
    "alone": "Had nobody to talk to.",
    "relay_stuck": "Could not act, since the relay took no actions.",
}
_SUPPLIES = {THIRST: "water", HUNGER: "food", SOCIAL: "company"}
_ENDING_TEXTS = {"gone": "Is no longer in the city, says the server; no death was seen."}
_TASK_ENDS = {
    "done": "Finished",
    "failed": "Failed at",
    "cancelled": "Dropped",
}


class Tracker:
    """`vitals` must have seen each message first."""

    def __init__(self, vitals: Vitals, started_at: float, longest_silence: float = UNHEARD_AFTER) -> None:
        self.vitals, self._started_at, self._longest_silence = vitals, started_at, longest_silence
        self.counts = Counter[Group]()
        """Of all entries so far."""
        self.is_pressing = False
        """Whether something waits that should outlive a crash."""
        self.me: Me | None = None
        self._waiting: list[Entry] = []
        self._start: tuple[float, float] | None = None
        self._now = self._heard_at = started_at
        self._sampled_at = self._kept_at = LONG_AGO
        self._was_cut_off = False
        self._awaited: dict[str, tuple[Action, Me]] = {}
        self._unexplained, self._money_moved_at, self._paying_job = 0.0, LONG_AGO, ""
        self._troubles: set[str] = set()
        self._told_at: dict[str, float] = {}
        self._worst_health: float | None = None
        self.likes: list[Like] = []
        self._feelings: dict[str, Feeling] | None = None
        self._likes_read_at, self._dealings = LONG_AGO, -1

    def see(self, message: Input, decision: Decision, mind: MindView, now: float) -> None:
        self._now = now
        if type(message) is State:
            self._see_frame(message.me, mind.time)
        elif type(message) is ActionResult:
            self._see_result(message, mind)
        elif type(message) is Event:
            self._see_event(message)
        elif type(message) is Welcome:
            self._was_cut_off = True
        elif type(message) is Announcement and self._is_due(message.title):
            self._add("announcement", sentence(f"The city announced: {message.title}"))
        for order in decision.orders:
            if type(order.action) in _DEEDS and self.me:
                self._awaited[order.request_id] = order.action, self.me
                if len(self._awaited) > _MOST_AWAITED:
                    del self._awaited[next(iter(self._awaited))]
        if decision.changed and (doing := decision.doing):
            self._add("decision", without_ids(doing.reason), name=capitalised(activity(doing.behaviour)))
        for topic, data in decision.signals:
            self._see_signal(topic, data)

    def hear(self, kind: str, text: str, now: float) -> None:
        self._now = now
        if kind == "disconnected":
            self._was_cut_off = True
        if kind == "stopped":
            self._settle_money()
            self._add(kind, "The bot was stopped.")
        elif kind in ("refused", "setback"):
            self._add(kind, sentence(without_ids(text)))
        elif kind == "token_expiring":
            self._add("alert", f"Was warned: {text}")
        elif kind not in _TOLD_OTHERWISE:
            if kind not in _NOTICES or kind == "policy" or self._is_due(text):
                self._add(
                    _NOTICES.get(kind) or ("disconnected" if kind == "disconnected" else "notice"), text
                )
        elif self.vitals.fate:
            self.review(now)

    def review(self, now: float) -> None:
        """Notes the troubles that have begun since the last review, and the end of them all."""
        self._now = now
        self._review_likes()
        told_otherwise = ("disconnected", "arrested")
        troubles = [trouble for trouble in self.vitals.troubles() if trouble.kind not in told_otherwise]
        for kind, _, text in troubles:
            if kind in self._troubles:
                continue
            if kind in (*ENDINGS, "locked_out"):
                self._add(kind, _ENDING_TEXTS.get(kind) or capitalised(text.removeprefix("It ")))
            elif self._is_due(kind):
                self._add("alert", _alert(kind, self.me))
                self._worst_health = 100 if self._worst_health is None else self._worst_health
        self._troubles = {trouble.kind for trouble in troubles}
        if self.me and self._worst_health is not None:
            self._worst_health = min(self._worst_health, self.me.health)
            if not troubles:
                self._add(
                    "recovered", f"Got out of trouble; health was {self._worst_health:.0f} at its lowest."
                )
                self._worst_health = None

    def _review_likes(self) -> None:
        """They take long to read, and change only with talk and events."""
        mind, dealings = self.vitals.mind, self.counts[Group.TALK] + self.counts[Group.EVENTS]
        if (
            not (mind and self.me)
            or dealings == self._dealings
            or abs(self._now - self._likes_read_at) < _LIKES_EVERY
        ):
            return
        self._likes_read_at, self._dealings, likes = self._now, dealings, likes_of(mind)
        for entry in changes(self._now, self._feelings, likes) if self._feelings is not None else ():
            if self._is_due(entry.kind + entry.person):
                self._keep(entry)
        self._feelings = {like.key: like.feeling for like in likes}
        if (latest := strongest(likes)) != self.likes:
            self.likes = latest
            self._keep(likes_entry(self._now, latest))

    def take(self, now: float) -> Update | None:
        """What has not been stored yet. Before the first frame, which says who it is, only an ending is."""
        me, self.is_pressing = self.me, False
        if me is None and not self.vitals.fate:
            return None
        who = Resident("", self.vitals.passport, self.vitals.name, self._heard_at, now, 0, "")
        if me:
            who = who._replace(
                id=me.id, name=harmless(me.preferred_name or who.name)[:50], wallet=me.wallet, job=_job(me)
            )
        update = Update(who, self._waiting, self._start)
        self._waiting, self._start = [], None
        return update

    def _add(self, kind: str, text: str, person_id: str = "", name: str = "", amount: float = 0) -> None:
        text = harmless(without_secrets(text)[:_LONGEST_TEXT])
        self._keep(Entry(self._now, kind, text, person_key(person_id), harmless(name[:50]), amount))

    def _keep(self, entry: Entry) -> None:
        self.counts[entry.group] += 1
        # What happens at one instant keeps its order.
        self._kept_at = (
            max(entry.time, self._kept_at + _INSTANT) if self._kept_at < entry.time + 1 else entry.time
        )
        self.is_pressing |= entry.group in (Group.TALK, Group.EVENTS) or entry.kind == "disconnected"
        if len(self._waiting) < _MOST_WAITING or entry.kind in ENDINGS:
            self._waiting.append(entry._replace(time=self._kept_at))

    def _is_due(self, subject: str) -> bool:
        self._told_at = {told: at for told, at in self._told_at.items() if self._now - at < _REPEAT_AFTER}
        is_due = subject not in self._told_at
        self._told_at.setdefault(subject, self._now)
        return is_due

    def _see_frame(self, me: Me, city_time: float) -> None:
        before, silence, self.me, self._heard_at = self.me, self._now - self._heard_at, me, self._now
        if before is None:
            self._start, self.is_pressing = (self._started_at, self._now), True
        else:
            if silence > (SHORTEST_OUTAGE if self._was_cut_off else self._longest_silence):
                why = "the city could not be reached" if self._was_cut_off else "no frames came"
                self._add("outage", f"Came back after {duration(silence)} offline; {why}.", amount=silence)
                self._sampled_at = LONG_AGO
            if (me.employment or before.employment) and (job := _job(me)) != _job(before):
                self._add("job", f"Took a job as {job}." if job else f"Left the job as {_job(before)}.")
            if me.wallet != before.wallet:
                self._move_money(me.wallet - before.wallet)
                self._paying_job = _job(before)  # `on_shift` stays false once a paused shift resumes.
            elif self._unexplained and city_time - self._money_moved_at > _MONEY_SETTLES_IN:
                self._settle_money()
        self._was_cut_off = False
        if abs(city_time - self._sampled_at) >= MINUTE:
            self._sampled_at = city_time
            self._keep(needs_entry(self._now, me))

    def _move_money(self, amount: float) -> None:
        self._unexplained += amount
        self._money_moved_at = self.vitals.mind.time if self.vitals.mind else LONG_AGO

    def _settle_money(self) -> None:
        """What no action or gift accounts for: a wage or a fine, of which the city sends no news."""
        amount, self._unexplained = self._unexplained, 0
        if amount > 0 and self._paying_job:
            self._add("money", f"Earned {amount:,.0f} QUID as {self._paying_job}.", amount=amount)
        elif amount:
            self._add(
                "money", f"{'Received' if amount > 0 else 'Paid'} {abs(amount):,.0f} QUID.", amount=amount
            )

    def _see_result(self, result: ActionResult, mind: MindView) -> None:
        action, before = self._awaited.pop(result.request_id, (None, None))
        if action is None or before is None or not result.ok:
            return
        fields, wallet = action.model_dump(), result.data.get("wallet")
        amount = wallet - before.wallet if isinstance(wallet, int | float) and abs(wallet) < 1e9 else 0
        held = (item.type for item in before.inventory if item.id == fields.get("item_id"))
        goods = without_ids(fields.get("item_type") or next(held, "things"))
        person_id = fields.get("target_id", "")
        name = person_id and (name_of(person_id, mind) or "somebody")
        kind, text = _DEEDS[type(action)]
        quid = f"{abs(amount):,.0f} QUID" if amount else "some QUID"
        self._add(kind, text.format(**fields, goods=goods, name=name, quid=quid), person_id, name, amount)
        self._move_money(-amount)

    def _see_event(self, event: Event) -> None:
        if self.me and event.resident_id not in (None, self.me.id):
            return
        if event.event in _EVENTS:
            self._add(*_EVENTS[event.event])
        elif event.event == "arrested":
            officer, name = (str(event.data.get(key) or "") for key in ("officer_id", "officer_name"))
            self._add("arrest", f"Was arrested by {name[:50] or 'the police'}.", officer, name)
        elif event.event == "gift_received" and (gift := read_payload(GiftReceived, event.data)):
            goods = f"{gift.quantity} {without_ids(gift.item_type or gift.item_name) or 'things'}"
            self._add(
                "gift", f"Was given {goods} by {gift.from_name or 'somebody'}.", gift.from_id, gift.from_name
            )
        elif event.event == "trade_received" and (paid := read_payload(TradeReceived, event.data)):
            text = f"Was given {paid.amount:,.0f} QUID by {paid.from_name or 'somebody'}."
            self._add("gift", text, paid.from_id, paid.from_name, paid.amount)
            self._move_money(-paid.amount)
        elif self.vitals.fate:
            self.review(self._now)

    def _see_signal(self, topic: str, data: dict[str, Any]) -> None:
        def field(key: str) -> str:
            return str(data.get(key) or "")

        if topic == "notice":
            self.hear(field("kind"), field("text"), self._now)
        elif topic == "speech":
            self._add(
                "said" if data.get("mine") else "heard", field("text"), field("person_id"), field("name")
            )
        elif topic == "diary" and field("kind") in ("gathering", "rumour"):
            self._add(field("kind"), field("text"), field("person_id"), field("name"))
        elif topic == "task":
            verb, reason = _TASK_ENDS.get(field("status")), without_ids(field("reason"))
            reason = "" if reason in ("said", "arrived", "cancelled") else reason
            task = f"the task: {without_ids(field('text')) if field('kind') == 'go' else field('text')}"
            if verb:
                self._add("task", sentence(f"{verb} {task}" + (f" ({reason})" if reason else "")))
            else:
                self._add("task_begun", sentence(f"Took {task}"))


def _alert(kind: str, me: Me | None) -> str:
    """With no figures, so that a famine is told once for all whom it strikes."""
    if kind == "health_low":
        empty = listed([need.name for need in _SUPPLIES if me and need.level(me) <= 0])
        return f"Began to lose health, with {empty} at zero." if empty else "Began to lose health."
    short = listed([what for need, what in _SUPPLIES.items() if me and need.is_dire(me)])
    return _ALERTS.get(kind) or f"Ran short of {short}."


def _job(me: Me) -> str:
    return harmless(me.employment.job[:50]) if me.employment else ""

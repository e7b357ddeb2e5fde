"""Actions on their way to the city: giving them ids, matching their results, and sending lost ones again."""

from policies.clock import LONG_AGO
from policies.decision import Order
from policies.inputs import Input
from policies.situation import Situation
from relay_client import Action, ActionResult
from relay_client.messages import InspectResult

_MOST_IN_FLIGHT = 16
_RESENDS_FOR = 10.0
"""The city carries out a request id only once in 30 s, so within that time a second copy does no harm."""
_LEAST_ROUND_TRIP = 0.25
_JITTER = 0.05


class Orders:
    def __init__(self, now: Situation, sent: dict[str, Action]) -> None:
        self._now, self._link = now, now.memory.link
        self.sent = sent
        """Actions whose results may yet come, by request id."""
        self._last: Order | None = None
        self._first_sent_at = self._sent_at = LONG_AGO

    def send(self, action: Action) -> Order:
        now = self._now
        now.memory.orders_sent += 1
        order = self._last = Order(action, f"{now.profile.session}-{now.memory.orders_sent}")
        self.sent[order.request_id] = action
        if len(self.sent) > _MOST_IN_FLIGHT:
            del self.sent[next(iter(self.sent))]
        self._first_sent_at = now.time
        return self._went_out(order)

    def resend(self, awaited: Action | None) -> Order | None:
        """The last order, if the link loses actions and a plan has waited too long for its result."""
        now, order = self._now, self._last
        if order is None or order.action is not awaited or now.time > self._first_sent_at + _RESENDS_FOR:
            return None
        if (wait := self._link.resend_after) is None:
            return None
        if now.time < self._sent_at + wait - _JITTER:
            now.look_within(self._sent_at + wait - now.time)
            return None
        return self._went_out(order)

    def _went_out(self, order: Order) -> Order:
        self._sent_at = self._now.time
        self._link.unanswered += 1
        if wait := self._link.resend_after:
            self._now.look_within(wait)
        return order

    def match(self, message: Input) -> None:
        """Adds it to `now.results` if it answers one of these."""
        now = self._now
        if isinstance(message, InspectResult):
            message = ActionResult(request_id=message.request_id, status="ok", data=message.data)
        if not isinstance(message, ActionResult) or not (action := self.sent.pop(message.request_id, None)):
            return
        now.results.append((action, message))
        self._link.unanswered = 0
        if self._last and message.request_id == self._last.request_id:
            # A result cannot say which copy it answers, so only an order that went once is timed.
            self._last, waited = None, now.time - self._first_sent_at
            if self._sent_at == self._first_sent_at and waited < _RESENDS_FOR:
                self._link.round_trip = max(_LEAST_ROUND_TRIP, waited)
        if action is now.unanswered:
            now.mark("an answer came late")
            self._link.lost_at = LONG_AGO
        if not message.ok:
            now.notify("refused", f"{action.type} was refused: {message.reason}")

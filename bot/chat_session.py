"""A resident held in one moment, with a visitor beside it. Only the talk moves on."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from bot.llm import LlmSettings, consulting
from bot.userfiles import decode_text
from policies import Decision, Policy, Signal, Situation, survivor
from policies.inputs import Input
from policies.mind import Mind
from policies.profile import Profile
from policies.society.behaviours import reply
from policies.talk.behaviours import keep_promise
from policies.talk.gifts import item_name
from policies.talk.limits import meet
from policies.talk.memory import TalkMemory
from policies.talk.self_description import own_name
from relay_client import ActionResult, Resident, Speech, State
from relay_client.actions import Give, Speak
from relay_client.text import MAX_SPEECH_UNITS, harmless

VISITOR = "visitor"
_HOURS_LIVED = 6
_LONGEST_WAIT = 40
_LONGEST_INPUT = 4096


def a_life_so_far() -> tuple[State, dict[str, Any]]:
    """The last frame and the memory of a survivor's first hours in the practice city."""
    from bot.bench import play

    mind = play(survivor, hours=_HOURS_LIVED).minds[0]
    return mind.now.state, mind.checkpoint()


def _notices_in(decision: Decision) -> list[str]:
    notices = (signal.data for signal in decision.signals if signal.topic == "notice")
    return [notice["text"] for notice in notices if notice["kind"] in ("llm", "narration")]


class Chat:
    def __init__(
        self,
        profile: Profile,
        state: State,
        memory: dict[str, Any] | None = None,
        ask_model: Callable[[dict[str, Any]], Signal] | None = None,
    ) -> None:
        awake = {
            "is_sleeping": False,
            "is_using_toilet": False,
            "recent_speech": (),
            "awaiting_reply_from": (),
        }
        me = state.me.model_copy(update=awake | ({} if state.me.is_detained else {"status": "idle"}))
        visitor = Resident(id=VISITOR, x=me.x + 20, y=me.y, condition="healthy")
        hushed = {"me": me, "audible": (), "notifications": (), "visible": (*state.visible, visitor)}
        self._state, self._ask_model = state.model_copy(update=hushed), ask_model
        # The visitor is the owner, whom a character obeys.
        role = (
            profile.role.model_copy(update={"obeys": (VISITOR,)}) if profile.role.commands else profile.role
        )
        self._mind = Mind(survivor, profile.model_copy(update={"lifeguard": False, "role": role}), memory)
        self._at = max(0.0, self._mind.now.time - self._mind.now.memory.clock_offset)
        self._lines = 0
        # One decision of the whole policy gives it an errand to speak of.
        self.notices = _notices_in(self._step(self._state))
        self._mind.swap(Policy("chat").with_(reply, keep_promise))
        TalkMemory.of(self._mind.now).queue.clear()
        TalkMemory.of(self._mind.now).people.pop(VISITOR, None)

    @property
    def now(self) -> Situation:
        return self._mind.now

    @property
    def name(self) -> str:
        return harmless(own_name(self.now)) or "Resident"

    def _step(self, message: Input) -> Decision:
        return self._mind.step(message, self._at)

    def say(self, text: str) -> str:
        """Its whole reply, however many turns that would take in the city."""
        self._lift_limits()
        self._lines += 1
        self._at += 12
        heard = {"from": VISITOR, "text": text[:MAX_SPEECH_UNITS], "to": self._state.me.id, "distance": 20}
        line = Speech.model_validate({**heard, "message_id": f"chat-{self._lines}"})
        said = self._carry_out(self._step(self._state.model_copy(update={"audible": (line,)})))
        for _ in range(_LONGEST_WAIT):
            self._at += 1
            said += self._carry_out(self._step(self._state))
            talk = TalkMemory.of(self.now)
            if not (talk.waiting or talk.queue or talk.promise):
                break
        return " ".join(said) or "(It says nothing.)"

    def _lift_limits(self) -> None:
        """The limits that end a conversation in the street would leave an owner's lines unanswered."""
        talk = TalkMemory.of(self.now)
        talk.replies.clear()
        talk.said.clear()
        visitor = talk.person(VISITOR)
        meet(self.now, visitor)
        visitor.replies.clear()
        current = visitor.current
        current.turns = current.lulls = 0
        current.has_said_goodbye = current.may_leave = False

    def _carry_out(self, decision: Decision) -> list[str]:
        said = []
        for signal in decision.signals:
            if signal.topic == "llm.request" and self._ask_model:
                self._step(self._ask_model(signal.data))
        self.notices += _notices_in(decision)
        for order in decision.orders:
            self._step(ActionResult(request_id=order.request_id, status="ok"))
            if isinstance(order.action, Speak):
                said.append(order.action.text)
            elif isinstance(order.action, Give):
                said.append(self._hand_over(order.action.item_id))
        return said

    def _hand_over(self, item_id: str) -> str:
        me = self._state.me
        given = next(item for item in me.inventory if item.id == item_id)
        left = [i.model_copy(update={"quantity": i.quantity - (i is given)}) for i in me.inventory]
        me = me.model_copy(update={"inventory": tuple(item for item in left if item.quantity)})
        self._state = self._state.model_copy(update={"me": me})
        return f"(It hands you the {item_name(self.now, given.type)}.)"


def converse(profile: Profile, state: State | None, llm: LlmSettings) -> None:
    """Answer standard input until it ends. The model's event loop runs only while a line waits for it."""
    frame, memory = (state, None) if state else a_life_so_far()
    with asyncio.Runner() as runner:
        consultation = consulting(llm)
        model = runner.run(consultation.__aenter__())
        try:
            ask_model = (lambda request: runner.run(model.ask(request))) if model else None
            _answer_input(Chat(profile, frame, memory, ask_model))
        except KeyboardInterrupt:
            print(file=sys.stderr)
        finally:
            runner.run(consultation.__aexit__(None, None, None))


def _answer_input(chat: Chat) -> None:
    is_typed = sys.stdin.isatty()
    if is_typed:
        print(f"You are standing beside {chat.name}. Say something; Ctrl-D leaves.")
    while (text := _next_line(is_typed)) is not None:
        if text:
            answer = chat.say(text)
            while chat.notices:
                print(f"! {harmless(chat.notices.pop(0))}", file=sys.stderr)
            print(f"{chat.name}: {answer}" if is_typed else answer, flush=True)


def _next_line(is_typed: bool) -> str | None:
    if is_typed:
        print("> ", end="", flush=True)
    raw = rest = sys.stdin.buffer.readline(_LONGEST_INPUT)
    while rest and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(_LONGEST_INPUT)
    return decode_text(raw.replace(b"\0", b"").lstrip(b"\xff\xfe")).strip() if raw else None

"""`otra-bot demo --town`: the example town in a throwaway city, with its talk in the terminal."""

import asyncio
import io
import logging
import sys
import time
from pathlib import Path

import structlog
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.fleet.fleet import Fleet
from bot.fleet.fleetfile import read_fleet
from bot.fleet.members import Member, MemberOptions
from bot.fleet.registration import Slot
from bot.fleet.temp_city import TempCity, throwaway_city
from bot.observer_setup import ObserverSettings, attach_observers
from policies.clock import HOUR, LONG_AGO
from policies.decision import Decision
from policies.inputs import Input
from policies.society.phrases import recognise
from policies.view import MindView
from relay_client.text import harmless
from relay_client.transport.tasks import first_of

TOWN_FILE = Path(__file__).with_name("town.toml")
_WHILE_TALKING, _BETWEEN_TALKS, _HURRIED = 2.0, 12.0, 60.0
"""City seconds to a real one."""
_TALK_LASTS = 12.0
_UNHURRIED_SECONDS = 60
_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red", "bright_cyan", "bright_magenta")


class Transcript:
    """An observer that prints each line once, as its speaker says it."""

    def __init__(self, console: Console, town: TempCity) -> None:
        self._console, self._city = console, town.server.city
        self._colours: dict[str, str] = {}
        self.last_line_at = LONG_AGO

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        for topic, data in decision.signals:
            if topic == "speech" and data.get("mine"):
                if self._city.clock.now - self.last_line_at > 2 * _TALK_LASTS:
                    self._console.print()
                self.last_line_at = self._city.clock.now
                colour = self._colours.setdefault(passport, _COLOURS[len(self._colours) % len(_COLOURS)])
                to = f" to {harmless(data['name'])}" if data.get("name") else ""
                row = Table.grid(padding=(0, 1))
                row.add_column(width=20, justify="right")
                row.add_row(
                    Text.assemble((harmless(mind.name), f"bold {colour}"), (to, "dim")),
                    Text(harmless(data["text"])),
                )
                self._console.print(row)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        pass


async def show_town(seed: int, hours: float | None, options: MemberOptions, extras: ObserverSettings) -> None:
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False)
    recognise("Hello.")  # Loads the phrases before the clock runs, since the talk begins at once.
    async with throwaway_city(seed, neighbours=0, speed=_WHILE_TALKING) as town:
        members = [
            Member(town.admit(spec.who.name), spec.supervision, {**spec.traits, "seed": seed * 1000 + number})
            for number, spec in enumerate(read_fleet(TOWN_FILE, options).specs)
            if isinstance(spec.who, Slot) and spec.who.name
        ]
        transcript = Transcript(console, town)
        with Fleet(members, has_llm=extras.llm.is_on) as fleet:
            async with attach_observers(fleet.residents.values(), extras, transcript) as attached:
                console.print(f"{len(members)} residents step off the train. Ctrl-C ends it.", style="bold")
                if attached.dashboard_url:
                    console.print(Text(f"Watch them at {attached.dashboard_url}"), soft_wrap=True)
                console.print(
                    f"To start some talk: otra-bot do announce TEXT --passport {members[0].config.passport}",
                    style="dim",
                )
                await first_of(fleet.live(), _keep_pace(town, transcript, hours, extras.llm.is_on))


async def _keep_pace(town: TempCity, transcript: Transcript, hours: float | None, has_model: bool) -> None:
    """Slow enough to read, or for a model to answer. With an end to reach, it hurries after a minute."""
    clock, began = town.server.city.clock, time.monotonic()
    end = clock.now + (hours or float("inf")) * HOUR
    while clock.now < end:
        if hours and time.monotonic() > began + _UNHURRIED_SECONDS:
            town.server.speed = _HURRIED
        elif has_model:
            town.server.speed = 1
        else:
            is_talking = clock.now - transcript.last_line_at < _TALK_LASTS
            town.server.speed = _WHILE_TALKING if is_talking else _BETWEEN_TALKS
        await asyncio.sleep(0.1)

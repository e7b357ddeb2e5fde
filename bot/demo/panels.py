"""What frames the story: the opening, the gauges that stay at the bottom, and the summary."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from bot.demo.event_text import spoken
from bot.demo.narrator import Narrator, age
from policies.needs import NEEDS, Need
from practice_city.report import Life
from relay_client import Me
from relay_client.text import harmless

_BAR = 10
_WIDTH = 80


def opening(name: str, passport: str, policy: str, dashboard: str | None) -> RenderableType:
    lines = [
        Text.assemble((name, "bold cyan"), f" ({passport}) steps off the train in a practice city,"),
        Text(f"hungry and lonely, with 5 QUID and the {harmless(policy)} policy."),
        Text("Time slows for walks and talk, and races through the waiting.", "dim"),
    ]
    if dashboard:
        lines += [Text(), Text.assemble("Watch it think at ", (dashboard, "bold underline"))]
    return Panel(
        Group(*lines), title="otra-bot demo", subtitle="Ctrl-C ends it", padding=(1, 2), width=_WIDTH
    )


def _gauge(need: Need, me: Me) -> Text:
    level = need.level(me)
    colour = "red" if need.is_overdue(me) else "yellow" if need.headroom(level) < 50 else "green"
    filled = round(level / 100 * _BAR)
    return Text.assemble(
        f"{need.name:>8} ", ("━" * filled, colour), ("╌" * (_BAR - filled), "dim"), f" {level:3.0f}"
    )


def gauges(narrator: Narrator, speed: float) -> RenderableType:
    me, doing = narrator.me, narrator.doing
    if me is None:
        return Text()
    grid = Table.grid(padding=(0, 2))
    for row in (NEEDS[:3], NEEDS[3:]):
        grid.add_row(*(_gauge(need, me) for need in row))
    job = f" · {harmless(me.employment.job)}" if me.employment else ""
    title = Text(f"{age(narrator.lived)} · {speed:.0f}× speed · {me.wallet:.0f} QUID{job}")  # noqa: RUF001
    thought = harmless(f"  {spoken(doing.behaviour)}: {doing.reason}") if doing else ""
    return Group(Text(), Rule(title, style="dim", align="left"), grid, Text(thought, "dim", no_wrap=True))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def summary(life: Life, narrator: Narrator) -> RenderableType:
    counts, lived = narrator.counts, age(life.hours_alive * 3600)
    body = {"drink": "Drinks", "meal": "Eats", "nap": "sleep", "toilet visit": "use_toilet"}
    mishaps = {"accident": life.accidents, "collapse": life.collapses, "offence": life.offences}
    company = f", with {', '.join(narrator.talked_with)}" if narrator.talked_with else ""
    rows = {
        "Body": ", ".join(_counted(counts[key], noun) for noun, key in body.items()),
        "Lowest": ", ".join(f"{need} {level:.0f}" for need, level in life.lowest_needs.items()),
        "Talk": f"{_counted(life.lines_spoken, 'line')}{company}",
        "Money": f"{life.wallet} QUID, after {_counted(life.shifts, 'shift')}",
        "Mishaps": ", ".join(_counted(count, noun) for noun, count in mishaps.items() if count) or "none",
        "Otra Score": f"{life.score['total']:.0f} of 100",
    }
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", justify="right", no_wrap=True)
    for label, text in rows.items():
        table.add_row(label, Text(text))
    if life.alive:
        title = Text(f"{life.name} is alive after {lived}, with health {life.final_health:.0f}", "bold green")
    else:
        title = Text(f"{life.name} died after {lived} (cause: {life.cause_of_death})", "bold red")
    return Group(Text(), Panel(table, title=title, padding=(1, 2), width=_WIDTH), _next_steps())


def _next_steps() -> RenderableType:
    table = Table.grid(padding=(0, 2), pad_edge=True)
    table.add_column(style="dim")
    table.add_row("Write a policy", "otra-bot policies new mine")
    table.add_row("Watch it live", "otra-bot demo --policy mine.py")
    table.add_row("Join a real city", "otra-bot register --server URL --name NAME")
    return table

"""Plugins written to disk, supervisors fed by hand, and the real command."""

import subprocess
import textwrap

from click.testing import CliRunner

from bot.bench import play
from bot.cli import command
from bot.plugins.reload import RELOADER
from bot.plugins.source import PolicySource
from bot.runtime.supervisor import Supervisor
from bot.testing import state
from policies import survivor
from policies.profile import Profile
from tests.support import OTRA_BOT, ROOT, wait_until

SITUATIONS = ROOT / "fixtures" / "situations"
THIRSTY = {"thirst": 20, "items": {"water": 2}}


def plugin(path, body="yield Pause(1)", name="dance", score=0.99):
    """Its body begins on line 8."""
    path.write_text(
        "import sys, time\nfrom policies import *\nfrom relay_client.actions import *\n\n\n"
        f"@behaviour(score={score})\ndef {name}(now):\n{textwrap.indent(textwrap.dedent(body), '    ')}\n\n\n"
        f"policy = survivor.with_({name})\n"
    )
    return path


def otra_bot(name, *arguments):
    return CliRunner().invoke(command, [name, *map(str, arguments)], catch_exceptions=False)


def spawn(*arguments, **options):
    return subprocess.run([*OTRA_BOT, *map(str, arguments)], capture_output=True, text=True, **options)


class Driver:
    """A supervisor, and frames that come three seconds apart."""

    def __init__(self, spec="survivor", profile=None, settings_file=None, **options):
        source = PolicySource(str(spec), {}, settings_file)
        self.supervisor = Supervisor(source, profile or Profile(), **{"passport": "OC-1", **options})
        self.at, self.notices = 0, []

    def send(self, message):
        RELOADER.poll()
        self.supervisor.save_if_due()
        decision = self.supervisor.step(message, self.at)
        self.notices += [signal.data for signal in decision.signals if signal.topic == "notice"]
        return decision

    def frame(self, **me):
        self.at += 3
        return self.send(state(**me))

    def told(self, kind):
        return [notice["text"] for notice in self.notices if notice["kind"] == kind]

    def until_told(self, kind, count=1):
        wait_until(lambda: self.frame() and len(self.told(kind)) >= count)
        return self.told(kind)[count - 1]


def live(spec, hours, record_to=None, each_frame=lambda supervisor, at: None, remembers=True, **options):
    """A supervisor's life in the practice city, with every input and decision."""
    supervisors, steps = [], []

    def wrap(mind):
        source = PolicySource(str(spec))
        supervisors.append(
            Supervisor(source, mind.profile, passport="OC-1", record_to=record_to, remembers=remembers)
        )
        return step

    def step(message, at):
        each_frame(supervisors[0], at)
        supervisors[0].save_if_due()
        steps.append((message, supervisors[0].step(message, at)))
        return steps[-1][1]

    run = play(survivor, hours=hours, wrap=wrap, **options)
    return supervisors[0], steps, run

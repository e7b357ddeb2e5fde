"""The flags that several commands share. This loads nothing heavy, so that --help is quick."""

import functools
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from bot import personas
from bot.alerts import ANNOUNCEMENT_VOLUME, CREDIT, AlertSettings
from bot.characters import CharacterSettings
from bot.dashboard.ports import ANY_PORT, USUAL_PORT
from bot.llm.settings import LONGEST_WAIT, LlmSettings, checked_settings
from bot.plugins.source import PolicySource
from bot.runtime.supervisor_options import SupervisorOptions

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
POLICY_HELP = "A name from `otra-bot policies`, a .py file, or module:attribute."
PATH = click.Path(path_type=Path, readable=False)
"""Whoever opens it reports what is wrong with it."""


def exit_quietly_on_signals() -> None:
    """For the moment before the event loop runs: being stopped is no failure then either."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def was_typed(name: str) -> bool:
    """Whether the flag was on the command line, rather than in the environment."""
    return click.get_current_context().get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE


def _together(*options: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def _bundled(name: str, build: Callable[..., object], arguments: str, *options: Decorator) -> Decorator:
    """Adds the options, and passes `name=build(*arguments)` to the command in place of those arguments."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def bundle(**given: Any) -> Any:
            value = build(*map(given.pop, arguments.split()))
            return command(**given, **{name: value})

        return _together(*options)(bundle)

    return decorate


def _port(context: click.Context, parameter: click.Parameter, value: str | None) -> int | None:
    if value is None:
        return None
    if value == "any":
        return ANY_PORT
    with suppress(ValueError):
        if 0 <= int(value) <= 65535:
            return int(value)
    raise click.BadParameter(f"{value!r} is not a port. Give a number up to 65535, or put --dashboard last.")


passport_option = click.option(
    "--passport", envvar="OTRA_PASSPORT", metavar="OC-XXXX", help="The resident. Or OTRA_PASSPORT."
)
running_resident_options = _together(
    passport_option,
    click.option("--pid", type=int, help="Which process, when the same passport runs in two cities."),
)
server_option = click.option(
    "--server", envvar="OTRA_SERVER", metavar="URL", help="The city, as a URL or host:port. Or OTRA_SERVER."
)
registration_option = click.option(
    "--registration-token",
    envvar="OTRA_REGISTRATION_TOKEN",
    metavar="TOKEN",
    help="What a private city asks of newcomers. Or OTRA_REGISTRATION_TOKEN.",
)
connection_options = _together(
    passport_option,
    server_option,
    click.option(
        "--token-file",
        type=PATH,
        metavar="FILE",
        help="Holds the resident's token. Or put the token in OTRA_TOKEN.",
    ),
    click.option(
        "--state-dir",
        type=PATH,
        default="/tmp",
        show_default=True,
        metavar="DIR",
        help="Where the state, events and action files are.",
    ),
)
log_options = _together(
    click.option(
        "--log-format",
        type=click.Choice(["text", "json"], case_sensitive=False),
        default="text",
        help="JSON is one object a line.",
    ),
    click.option("-v", "--verbose", is_flag=True, help="Also log every action and result."),
)
settings_options = _together(
    click.option(
        "--set",
        "assignments",
        multiple=True,
        metavar="KEY=VALUE",
        help="One setting of the policy; `otra-bot policies NAME` lists them.",
    ),
    click.option(
        "--settings", "settings_file", type=PATH, metavar="FILE", help="A TOML file of the policy's settings."
    ),
)
policy_options = _bundled(
    "source",
    PolicySource.parse,
    "policy assignments settings_file",
    click.option("--policy", default="survivor", show_default=True, metavar="POLICY", help=POLICY_HELP),
    settings_options,
)
supervisor_options = _together(
    policy_options,
    _bundled(
        "supervision",
        lambda source, record, unguarded, depart: SupervisorOptions(source, record, not unguarded, depart),
        "source record no_lifeguard allow_depart",
        click.option(
            "--record",
            type=PATH,
            metavar="FILE",
            help="Record every input and decision for `otra-bot replay`; gzipped if FILE ends in .gz.",
        ),
        click.option("--no-lifeguard", is_flag=True, help="Let a policy run the resident to its death."),
        click.option("--allow-depart", is_flag=True, help="Let a policy leave the city, which is permanent."),
    ),
)
persona_option = click.option(
    "--persona",
    metavar="FILE",
    help=f"Who it is: a TOML or JSON file, or one of {', '.join(personas.BUILT_IN)}.",
)
character_options = _bundled(
    "character",
    CharacterSettings,
    "character obey follow",
    click.option(
        "--character",
        multiple=True,
        type=PATH,
        metavar="FILE_OR_FOLDER",
        help="A Sauti template, or a folder of them. Repeatable.",
    ),
    click.option(
        "--obey",
        multiple=True,
        metavar="PASSPORT_OR_ID",
        help="A resident whose spoken commands the character obeys. Repeatable.",
    ),
    click.option("--follow", metavar="PASSPORT_OR_ID", help="The resident that it follows as a companion."),
)
llm_options = _bundled(
    "llm",
    checked_settings,
    "llm_url llm_model llm_timeout llm_calls llm_tokens",
    click.option("--llm-url", metavar="URL", help="An OpenAI-compatible server. Key: OTRA_LLM_KEY."),
    click.option("--llm-model", metavar="NAME", help="The model that writes its replies."),
    click.option(
        "--llm-timeout",
        type=click.FloatRange(0.1, LONGEST_WAIT),
        default=LlmSettings.timeout,
        metavar="SECONDS",
        help="How long a line waits for the model.",
    ),
    click.option(
        "--llm-calls",
        type=click.IntRange(min=1),
        default=LlmSettings.calls_an_hour,
        metavar="N",
        help="Most calls an hour.",
    ),
    click.option(
        "--llm-tokens",
        type=click.IntRange(min=1),
        default=LlmSettings.tokens_an_hour,
        metavar="N",
        help="Most tokens an hour.",
    ),
)
dashboard_option = click.option(
    "--dashboard",
    is_flag=False,
    flag_value="any",
    default=None,
    callback=_port,
    metavar="[PORT]",
    help=f"Serve the dashboard on this machine only, by default on port {USUAL_PORT}.",
)
alert_options = _bundled(
    "alerts",
    AlertSettings,
    "alert_webhook alert speaker speaker_volume speak_conversations digest",
    click.option(
        "--alert-webhook",
        multiple=True,
        metavar="URL",
        envvar="OTRA_ALERT_WEBHOOK",
        show_envvar=True,
        help=f"Post alerts here as Smart Packets: {CREDIT}. Repeatable.",
    ),
    click.option(
        "--alert",
        multiple=True,
        metavar="URL",
        envvar="OTRA_ALERT",
        show_envvar=True,
        help="Send alerts to a phone or a chat, by an apprise URL. Repeatable.",
    ),
    click.option(
        "--speaker",
        metavar="URL",
        envvar="OTRA_SPEAKER",
        show_envvar=True,
        help="Say alerts on a UPnP speaker, by the URL of its description.",
    ),
    click.option(
        "--speaker-volume",
        type=click.IntRange(1, 100),
        default=ANNOUNCEMENT_VOLUME,
        show_default=True,
        metavar="PERCENT",
        help="How loud the speaker says them.",
    ),
    click.option("--speak-conversations", is_flag=True, help="Say the conversations on the speaker too."),
    click.option(
        "--digest",
        type=click.DateTime(["%H:%M"]),
        is_flag=False,
        flag_value="08:00",
        callback=lambda _context, _parameter, at: at and at.time(),
        metavar="[HH:MM]",
        envvar="OTRA_DIGEST",
        show_envvar=True,
        help="Send the day's news to the alert channels daily, by default at 08:00.",
    ),
)

"""`otra-bot alerts test`"""

import sys

import click

from bot.alerts import CREDIT, AlertSettings
from bot.commands.options import alert_options
from bot.errors import UsageProblem


@click.group()
def command() -> None:
    """Try the alert channels."""


@command.command()
@alert_options
def test(alerts: AlertSettings) -> None:
    """Send one alert through every channel that is set. Exits 1 if any of them fails."""
    import asyncio

    from bot.alerts.alert import Alert, NotDelivered
    from bot.alerts.channels import open_channels
    from bot.alerts.delivery import deliver

    channels = open_channels(alerts)
    if not channels:
        raise UsageProblem("No channel is set. Give --alert-webhook URL, --alert URL or --speaker URL.")
    alert = Alert("test", "", "otra-bot", "This is how you will hear when a resident is in trouble.")

    async def try_all() -> list[NotDelivered | None]:
        return await asyncio.gather(*(deliver(channel, alert) for channel in channels))

    failures = asyncio.run(try_all())
    for channel, failure in zip(channels, failures, strict=True):
        click.echo(f"FAILED  {channel.name}: {failure}" if failure else f"sent    {channel.name}")
    if alerts.webhooks:
        click.echo(f"Smart Packets: {CREDIT}")
    sys.exit(1 if any(failures) else 0)

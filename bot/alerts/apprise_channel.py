"""Sends alerts to phones and chats through apprise."""

import asyncio
import logging
import re

from bot.alerts.alert import Alert, NotDelivered
from bot.errors import UsageProblem, missing_extra
from relay_client.transport.proxy import export_proxies

_TONES = {"all_clear": "success", "test": "info", "digest": "info", "death": "failure", "gone": "failure"}


class AppriseChannel:
    takes_speech = False

    def __init__(self, url: str) -> None:
        try:
            import apprise
        except ImportError:
            raise missing_extra("--alert", "alerts") from None
        export_proxies()
        # Its log lines can quote the URL, which holds the service's secret.
        logging.getLogger("apprise").disabled = True
        scheme = found[0] if (found := re.match(r"\w{1,20}://", url)) else ""
        self._apprise = apprise.Apprise(asset=apprise.AppriseAsset(app_id="otra-bot", app_desc="otra-bot"))
        if not self._apprise.add(url):
            raise UsageProblem(
                f"--alert: apprise cannot use this {scheme or 'kind of'} URL. `apprise --details` lists "
                "the forms it takes; for a plain HTTP endpoint, use --alert-webhook."
            )
        self.name = f"{scheme} through apprise"

    async def send(self, alert: Alert) -> None:
        body = "\n".join(filter(None, (alert.transcript, alert.watch_url)))
        tone = _TONES.get(alert.kind, "warning")
        if not await asyncio.to_thread(
            self._apprise.notify, body=body, title=alert.title, notify_type=tone, body_format="text"
        ):
            raise NotDelivered("the service refused it or cannot be reached")

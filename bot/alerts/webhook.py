"""Posts alerts as Smart Packets, a format of the SPID Protocol by VoiceMate (https://spid.directory)."""

from typing import Any
from urllib.parse import urlsplit

import aiohttp

from bot.alerts import CREDIT
from bot.alerts.alert import Alert, NotDelivered
from bot.errors import UsageProblem
from bot.http_session import SOCKS_ERRORS, session_for
from relay_client.transport.proxy import BadProxy

_TIMEOUT = aiohttp.ClientTimeout(total=8)
_CURES = {
    "disconnected": ("Check the connection", "otra-bot doctor"),
    "locked_out": ("Check the token and the server", "otra-bot doctor"),
    "relay_stuck": ("Check the relay", "otra-bot doctor"),
    "token_expiring": ("Check the token", "otra-bot doctor"),
    "plugin_set_aside": ("Switch to the built-in policy", "otra-bot use survivor"),
}


def smart_packet(alert: Alert) -> dict[str, Any]:
    calls = [("Watch the resident", alert.watch_url)] if alert.watch_url else []
    calls += [_CURES[alert.kind]] if alert.kind in _CURES else []
    calls += [("See how every resident is doing", "otra-bot status")]
    return {
        "@type": "SmartPacket",
        "spid": f"spid://otra-bot.local/{alert.kind.replace('_', '-')}-{alert.id}",
        "title": alert.title,
        "transcript": alert.transcript,
        "audio": None,
        "intent": f"resident.{alert.kind}",
        "cta": [
            {"label": label, "action": action, "priority": priority}
            for priority, (label, action) in enumerate(calls, start=1)
        ],
        "metadata": {
            "createdBy": "otra-bot",
            "language": "en",
            "createdAt": alert.created_at.strftime("%Y-%m-%dT%H:%M:%SZ"),
            "passports": [passport for passport in (alert.passport, *alert.others) if passport],
            "credit": CREDIT,
        },
    }


def web_host(url: str) -> str | None:
    """The host and port of an http or https URL, or None for anything else."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts.netloc.rpartition("@")[2] if is_web and not any(map(str.isspace, url)) else None


class Webhook:
    takes_speech = False

    def __init__(self, url: str) -> None:
        host = web_host(url)
        if host is None:
            raise UsageProblem(
                "--alert-webhook takes an http:// or https:// URL. For an apprise URL, use --alert."
            )
        self._url, self.name = url, f"the webhook at {host}"

    async def send(self, alert: Alert) -> None:
        try:
            async with (
                session_for(self._url, timeout=_TIMEOUT) as session,
                session.post(self._url, json=smart_packet(alert), allow_redirects=False) as response,
            ):
                status = response.status
        except TimeoutError:
            raise NotDelivered(f"no answer in {_TIMEOUT.total:.0f} s") from None
        except aiohttp.ClientSSLError:
            raise NotDelivered("no trusted TLS connection could be made") from None
        except BadProxy as problem:
            raise NotDelivered(str(problem), is_final=True) from None
        except (aiohttp.ClientHttpProxyError, aiohttp.ClientProxyConnectionError, *SOCKS_ERRORS):
            raise NotDelivered("it cannot be reached through the proxy") from None
        except aiohttp.ClientConnectorError:
            raise NotDelivered("it cannot be reached") from None
        if status >= 300:
            raise NotDelivered(
                f"it answered HTTP {status}", is_final=status < 500 and status not in (408, 429)
            )

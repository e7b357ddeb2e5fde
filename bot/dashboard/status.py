"""The file through which a running process tells `otra-bot status` about its residents."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import orjson
import structlog
from pydantic import BaseModel, Field

from bot.health import UNHEARD_AFTER, Condition, HealthBoard, order
from bot.home import run_dir
from relay_client.atomic import write_atomically

VERSION = 1
_LOOK_EVERY = 0.5
_WRITE_EVERY = 3.0
_FORGOTTEN_AFTER = 24 * 3600

log = structlog.get_logger()


class Row(BaseModel):
    passport: str
    name: str
    condition: Condition
    troubles: list[str]
    needs: dict[str, float]
    wallet: float | None
    job: str | None
    policy: str | None
    doing: str | None
    reason: str | None
    unheard_seconds: float
    hours_to_live: float | None = None
    fate: str | None = None
    pid: int = 0
    dashboard: str | None = None

    @property
    def needs_attention(self) -> bool:
        return self.condition not in ("ok", "warning")


class _Report(BaseModel):
    pid: int = Field(gt=0, lt=2**31)
    written_at: float
    dashboard: str | None
    residents: list[Row]

    @property
    def is_orphan(self) -> bool:
        try:
            os.kill(self.pid, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
        return False

    def rows(self) -> list[Row]:
        """As of now: a process that has stopped writing says nothing good about its residents."""
        age, is_orphan = max(0.0, time.time() - self.written_at), self.is_orphan
        for row in self.residents:
            row.pid, row.dashboard = self.pid, None if is_orphan else self.dashboard
            row.unheard_seconds = round(row.unheard_seconds + age, 1)
            if row.hours_to_live and age > UNHEARD_AFTER:
                row.hours_to_live = round(max(0.0, row.hours_to_live - age / 3600), 2)
            if (is_orphan or age > UNHEARD_AFTER) and row.condition != "gone":
                what = "was killed or crashed. Start it again" if is_orphan else "has stopped reporting"
                row.condition, row.troubles = "unheard", [f"Its process ({self.pid}) {what}.", *row.troubles]
        return self.residents


def _read_reports() -> tuple[dict[Path, _Report], list[str]]:
    reports, problems = {}, []
    for path in sorted(run_dir().glob("status-*.json")):
        try:
            content = orjson.loads(path.read_bytes())
            if content["version"] > VERSION:
                problems.append(f"{path} is from a newer otra-bot. Use that one's `status`.")
            else:
                reports[path] = _Report.model_validate(content)
        except FileNotFoundError:
            continue
        except (OSError, ValueError, KeyError, TypeError):
            problems.append(f"{path} cannot be read as a status file. If it stays so, delete it.")
    return reports, problems


def read_status() -> tuple[list[Row], list[str]]:
    """Every resident, worst first, and what was wrong with any file that was left out."""
    reports, problems = _read_reports()
    rows = [row for report in reports.values() if not report.is_orphan for row in report.rows()]
    for report in sorted(reports.values(), key=lambda report: -report.written_at):
        if report.is_orphan and time.time() - report.written_at < _FORGOTTEN_AFTER:
            known = {row.passport for row in rows}
            rows += [row for row in report.rows() if row.passport not in known]
    return sorted(
        rows, key=lambda row: order(row.condition == "gone", row.hours_to_live, row.passport)
    ), problems


def _sweep(running: set[str]) -> None:
    """Remove what killed processes left, once it is old or their residents run here."""
    for path, report in _read_reports()[0].items():
        is_replaced = all(row.passport in running for row in report.residents)
        if report.is_orphan and (is_replaced or time.time() - report.written_at > _FORGOTTEN_AFTER):
            path.unlink(missing_ok=True)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, content, sync=False)


async def _publish(health: HealthBoard, dashboard: str | None, path: Path, closing: asyncio.Event) -> None:
    written_at, listed, has_complained = 0.0, set[str](), False
    while not closing.is_set():
        running = set(health.residents)
        if running != listed or time.monotonic() - written_at > _WRITE_EVERY:
            report: dict[str, object] = {
                "version": VERSION,
                "pid": os.getpid(),
                "written_at": time.time(),
                "dashboard": dashboard,
            }
            try:
                report["residents"] = [vitals.summary() for vitals in health.worst_first()]
                await asyncio.to_thread(_write, path, orjson.dumps(report))
                if running != listed:
                    await asyncio.to_thread(_sweep, running)
                has_complained = False
            except Exception as error:
                if not has_complained:
                    log.warning(f"`otra-bot status` cannot be kept informed: {error}")
                has_complained = True
            written_at, listed = time.monotonic(), running
        with suppress(TimeoutError):
            await asyncio.wait_for(closing.wait(), _LOOK_EVERY)
    with suppress(OSError):
        path.unlink()


@asynccontextmanager
async def publishing(health: HealthBoard, dashboard: str | None) -> AsyncIterator[None]:
    """Writes one file for the whole process, off the loop, and removes it at the end."""
    path = run_dir() / f"status-{os.getpid()}-{os.urandom(3).hex()}.json"
    # Asked to end rather than cancelled, since a write under way would put the file back.
    closing = asyncio.Event()
    task = asyncio.create_task(_publish(health, dashboard, path, closing))
    try:
        yield
    finally:
        closing.set()
        await asyncio.wait([task], timeout=5)
        task.cancel()

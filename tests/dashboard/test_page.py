"""The dashboard in a real Chromium."""

import asyncio
import re
import shutil
import signal
import subprocess

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.dashboard import watching
from bot.testing import building, person
from policies.builtin import survivor
from tests.dashboard.rig import Life, notice, said
from tests.support import OTRA_BOT, ROOT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
HOSTILE = '<img src=x onerror="document.title=1"><b>' + "W" * 200
BRIGHTNESS = """() => {
  const map = document.getElementById("map");
  const pixels = map.getContext("2d").getImageData(0, 0, map.width, map.height).data;
  return pixels.reduce((sum, value, index) => sum + (index % 4 < 3 ? value : 0), 0) / (pixels.length * 0.75);
}"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]
expect.set_options(timeout=30_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser):
    page, faults = await browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    await page.close()
    assert faults == []


@pytest_asyncio.fixture(loop_scope="module")
async def view():
    async with watching(0) as view:
        yield view


async def test_it_follows_a_life_from_before_the_first_frame(page, view):
    await page.goto(view.url)
    await expect(page.locator("#waiting")).to_be_visible()
    life = Life(view.observers, policy=survivor)
    belongings = {"wallet": 17, "items": {"bread": 2}, "employment": {"job": "Hall Clerk"}}
    life.frame(notice("refused", "buy was refused"), bladder=96, visible=[building("toilet")], **belongings)
    await expect(page.locator("#name")).to_have_text("Robin")
    await expect(page.locator("#body dl")).to_have_text(re.compile("17 QUID.*Hall Clerk.*Bread ×2", re.S))  # noqa: RUF001
    await expect(page.locator("#ranking .chosen")).to_contain_text("bladder 96")
    await expect(page.locator("#timeline [data-tone=bad]")).to_contain_text("buy was refused")
    await expect(page.locator("#history .curve")).to_have_count(6)


async def test_a_full_bladder_looks_bad_and_a_full_stomach_good(page, view):
    life = Life(view.observers)
    life.frame(bladder=97, hunger=97)
    await page.goto(view.url)
    bladder, hunger = (page.locator(f".gauge[data-need={need}] .level") for need in ("bladder", "hunger"))
    red, green = "rgb(255, 100, 112)", "rgb(85, 214, 160)"
    await expect(bladder).to_have_css("stroke", red)
    await expect(hunger).to_have_css("stroke", green)
    life.frame(bladder=3, hunger=3)
    await expect(bladder).to_have_css("stroke", green)
    await expect(hunger).to_have_css("stroke", red)


async def test_the_map_darkens_at_night(page, view):
    life = Life(view.observers)
    life.frame(hour=12)
    await page.goto(view.url)
    async with asyncio.timeout(30):
        while await page.evaluate(BRIGHTNESS) < 130:
            await asyncio.sleep(0.1)
        life.frame(hour=23)
        while await page.evaluate(BRIGHTNESS) > 90:
            await asyncio.sleep(0.1)
    await expect(page.locator("#clock")).to_have_text("Day 1, 23:00")


async def test_conversations_are_shown_by_person(page, view):
    Life(view.observers).frame(
        said("Ada", "Hello."), said("Ada", "Hello, Ada.", mine=True), said("Bo", "Any bread?")
    )
    await page.goto(view.url)
    await expect(page.locator("#lines p")).to_have_text(["Any bread?"])
    await page.get_by_role("button", name="Ada").click()
    await expect(page.locator("#lines p")).to_have_text(["Hello, Ada.", "Hello."])


async def test_hostile_words_stay_text_and_within_a_phones_width(page, view):
    await page.set_viewport_size({"width": 360, "height": 740})
    life = Life(view.observers, name=HOSTILE)
    signals = said(HOSTILE, HOSTILE), notice("alone", HOSTILE)
    life.frame(*signals, visible=[person(HOSTILE)], items={HOSTILE: 1}, employment={"job": HOSTILE})
    await page.goto(view.url)
    for place in (".bubble", "#lines p", "#people button", "#troubles li"):
        await expect(page.locator(place).first).to_have_text(HOSTILE)
    assert await page.locator("img").count() == 1
    assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_fleet_is_listed_worst_first_and_opens_on_each(page, view):
    Life(view.observers, "OC-1", "Ada").frame()
    Life(view.observers, "OC-2", "Bo").frame(thirst=0)
    await page.goto(view.url)
    await expect(page.locator("#members a")).to_have_text(["Bo", "Ada"])
    await page.locator("#members tr").first.click()
    await expect(page.locator("#name")).to_have_text("Bo")
    await expect(page.locator("#troubles")).to_contain_text("thirst at zero")
    await page.get_by_role("link", name="Everyone").click()
    await expect(page.locator("#fleet")).to_be_visible()


async def test_a_phone_shows_whole_names_and_passports(page, view):
    await page.set_viewport_size({"width": 360, "height": 740})
    for number in (1, 2):
        Life(view.observers, f"OC-000001{number}", f"Picker {number}").frame()
    is_cut = "(element) => element.scrollWidth > element.clientWidth"
    await page.goto(view.url)
    await expect(page.locator("#members small").first).to_be_visible()
    assert not await page.locator("td.member").first.evaluate(is_cut)
    await page.locator("#members tr").first.click()
    await expect(page.locator("#about")).to_contain_text("OC-000001")
    assert not await page.locator("#about").evaluate(is_cut)


async def test_it_reconnects_by_itself_and_forgets_the_old_run(page):
    async with watching(0) as view:
        Life(view.observers).frame(said("Ada", "Before."))
        await page.goto(view.url)
        await expect(page.locator("#lines p")).to_have_text("Before.")
    await expect(page.locator("#link")).to_have_text("Reconnecting")
    async with watching(int(view.url.rstrip("/").rpartition(":")[2])) as view:
        Life(view.observers).frame(said("Ada", "After."))
        await expect(page.locator("#lines p")).to_have_text("After.")
        await expect(page.locator("#link")).to_have_text("Live")


async def test_a_recording_can_be_stepped_scrubbed_and_played(page):
    path = ROOT / "fixtures/lives/survivor-arrives-in-town.jsonl.gz"
    command = [*OTRA_BOT, "replay", str(path), "--dashboard", "0"]
    process = await asyncio.create_subprocess_exec(*command, stderr=subprocess.PIPE)
    try:
        await page.goto(re.search(rb"http\S+", await process.stderr.readuntil(b"Ctrl-C"))[0].decode())
        position, about = page.locator("#position"), page.locator("#about")
        await expect(about).to_contain_text("in the city 0 s")
        for button, step in (("#forward", "1"), ("#forward", "2"), ("#back", "1")):
            await page.click(button)
            await expect(position).to_have_attribute("data-step", step)
        await page.fill("#scrubber", "600")
        await expect(about).to_contain_text(re.compile(r"in the city ([7-9]|10) min"))
        await page.select_option("#speed", "600")
        await page.click("#play")
        await expect(position).to_have_text(re.compile(r"^(\S+) / \1$"), timeout=90_000)
        await expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
    finally:
        process.send_signal(signal.SIGINT)
    assert await process.wait() == 0

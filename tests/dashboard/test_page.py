"""The dashboard in a real Chromium."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.dashboard import watching
from bot.testing import building, person
from policies.builtin import survivor
from policies.inputs import Signal
from policies.society.memory import Gathering, SocietyMemory
from practice_city.served import serve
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
    await expect(page.locator("#ranking .chosen")).to_contain_text("Toilet")
    await expect(page.locator("#timeline [data-tone=warn]")).to_contain_text("Buy was refused")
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
    life = Life(view.observers)
    life.frame(said("Ada", "Hello."), said("Ada", "Hello, Ada.", mine=True), said("Bo", "Any bread?"))
    await page.goto(view.url)
    await expect(page.locator("#lines p")).to_have_text(["Any bread?"])
    await page.get_by_role("button", name="Ada", exact=True).click()
    await expect(page.locator("#lines p")).to_have_text(["Hello, Ada.", "Hello."])
    life.frame(Signal("speech", {"person_id": "another", "name": "Ada", "text": "I am new."}))
    await expect(page.locator("#people button")).to_have_text(["← Latest", "Ada (2)", "Bo", "Ada"])
    await page.get_by_role("button", name="Latest").click()
    await expect(page.locator("#lines p")).to_have_text(["I am new."])


async def test_a_search_opens_a_conversation_of_long_ago_by_keyboard(page, view):
    life = Life(view.observers)
    life.frame(
        said("Ada", "Seen my kite?"), said("Ada", "On the roof.", mine=True), said("Ada", "Good kite.")
    )
    life.frame(*(said("Bo", f"Line {number}") for number in range(160)))
    await page.goto(view.url)
    await page.fill("#search", "KITE")
    await expect(page.locator("#timeline li")).to_have_count(2)
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("#lines p")).to_have_text(["Good kite.", "On the roof.", "Seen my kite?"])
    await expect(page.locator("#lines .opened p")).to_have_text("Seen my kite?")


async def test_hostile_words_stay_text_and_within_a_phones_width(page, view):
    await page.set_viewport_size({"width": 320, "height": 740})
    life = Life(view.observers, name=HOSTILE)
    signals = said(HOSTILE, HOSTILE), notice("alone", HOSTILE)
    life.frame(*signals, visible=[person(HOSTILE)], items={HOSTILE: 1}, employment={"job": HOSTILE})
    await page.goto(view.url)
    for place in (".bubble", "#lines p", "#people button", "#troubles li"):
        await expect(page.locator(place).first).to_contain_text(HOSTILE[:50])
    assert await page.locator("img").count() == 1
    assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_a_famine_is_ordered_by_time_left_and_works_by_keyboard(page, view):
    lives = {name: Life(view.observers, f"OC-{name}", name) for name in ("Ada", "Bo", "Cy", "Di")}
    for life, health in zip(lives.values(), (60, 92, 6, 1), strict=True):
        life.frame(thirst=0, health=health)
    await page.goto(view.url)
    await expect(page.locator("#members a")).to_have_text(["Di", "Cy", "Ada", "Bo"])
    bo = page.get_by_role("link", name="Bo")
    await bo.focus()
    lives["Bo"].frame(thirst=0, hunger=0, health=6)
    lives["Di"].event("death", cause="dehydration")
    await expect(page.locator("#members a")).to_have_text(["Di", "Bo", "Cy", "Ada"])
    await expect(page.locator("#members .pill")).to_have_text(["Dead", *["In danger"] * 3])
    await expect(page.locator("#news")).to_contain_text("Di died of dehydration.")
    await expect(bo).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.locator("#name")).to_have_text("Bo")
    await expect(page.locator("#name")).to_be_focused()
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await expect(bo).to_be_focused()


async def test_a_link_ignores_letter_case_and_an_unknown_passport_is_said_to_be(page, view):
    Life(view.observers).frame()
    await page.goto(f"{view.url}#oc-1")
    await expect(page.locator("#name")).to_have_text("Robin")
    await page.goto(f"{view.url}#OC-404")
    await expect(page.locator("#waiting")).to_contain_text("nobody with the passport OC-404")
    await expect(page.locator("#resident")).to_be_hidden()


async def test_the_town_shows_each_line_once_its_gatherings_and_who_likes_whom(page, view):
    ada, bo = (Life(view.observers, f"OC-{name}", name) for name in ("Ada", "Bo"))
    ada.frame(said("Bo", "Fine day.", mine=True))
    bo.frame(said("Ada", "Fine day."), x=1060.0)
    bo.event("gift_received", from_id="ada", from_name="Ada", item_type="bread")
    bo.frame(x=1060.0, visible=[person("Ada")])
    for life in (ada, bo):
        party = Gathering("Ada", "hall", "hall", "18:00", 600, is_coming=life is ada)
        life.mind.view.part(SocietyMemory).gatherings.append(party)
    await page.goto(view.url)
    await expect(page.locator("#town-lines li")).to_have_text([re.compile("Ada.*to Bo.*Fine day.")])
    await expect(page.locator("#fleet .bubble")).to_have_text(["Fine day."])
    await expect(page.locator("#gatherings")).to_have_text("Ada's gathering at the hall, 18:00 · 1 going")
    await expect(page.locator("#friendships li")).to_have_text([re.compile("^Bo.*Ada")])


async def test_in_an_outage_the_figures_look_old_and_afterwards_it_has_its_length(page, view, monkeypatch):
    monkeypatch.setattr("bot.history.tracker.SHORTEST_OUTAGE", 1)
    life = Life(view.observers)
    life.frame()
    life.notice("disconnected", "No link to the city.")
    await page.goto(view.url)
    await expect(page.locator("#link")).to_have_text("Offline")
    await expect(page.locator("#stale")).to_contain_text(re.compile(r"figures are ([2-9]|\d\d) s old"))
    await expect(page.locator("#body")).to_have_css("filter", "grayscale(1)")
    life.frame()
    await expect(page.locator("#timeline")).to_contain_text(re.compile(r"back after ([2-9]|\d\d) s offline"))
    await expect(page.locator("#stale")).to_be_hidden()


@asynccontextmanager
async def running_bot(folder):
    """Yields the city, the passport, the process and the link with the secret."""
    async with serve(speed=5, instant_train=True) as city:
        passport, token = city.register("Ada Tester")
        arguments = [
            "--passport",
            passport,
            "--server",
            city.url,
            "--state-dir",
            str(folder),
            "--dashboard",
            "0",
        ]
        bot = await asyncio.create_subprocess_exec(
            *OTRA_BOT, *arguments, env=os.environ | {"OTRA_TOKEN": token}, stdout=subprocess.PIPE
        )
        try:
            while not (link := re.search(rb"http\S+#control=[\w-]+", line := await bot.stdout.readline())):
                assert line
            yield city, passport, bot, link[0].decode()
        finally:
            if bot.returncode is None:
                bot.kill()
            await bot.communicate()


async def test_the_controls_direct_it_and_its_death_reaches_the_open_page(page, tmp_path):
    async with running_bot(tmp_path) as (city, passport, bot, link):
        await page.goto(link.partition("#")[0])
        await expect(page.locator("#outcome")).to_contain_text("Read-only")
        await expect(page.locator("#controls")).to_be_hidden()
        await page.goto(link)
        await page.get_by_label("A line to say").fill("Good morning, all.")
        await page.keyboard.press("Enter")
        await expect(page.locator("#timeline")).to_contain_text('Finished the task: say "Good morning, all."')
        assert "control" not in page.url
        await page.get_by_role("button", name="Pause").click()
        await page.select_option("#target", index=1)
        await expect(page.get_by_role("button", name="Resume")).to_be_visible()
        await page.get_by_role("button", name="Go", exact=True).click()
        await page.get_by_role("button", name="Cancel").click()
        await expect(page.locator("#timeline")).to_contain_text("Dropped the task: go")
        await page.get_by_role("button", name="Resume").click()
        await expect(page.get_by_role("button", name="Pause")).to_be_visible()

        city.set_needs(passport, thirst=0, health=0)
        assert await asyncio.wait_for(bot.wait(), 60) == 3
    await expect(page.locator("#condition")).to_have_text("Dead")
    await expect(page.locator("#troubles")).to_have_text("It died of dehydration.")
    await expect(page.locator("#link")).to_have_text("Ended")


async def test_a_tab_in_the_background_learns_of_a_death(page):
    async with watching(0) as view:
        life = Life(view.observers)
        life.frame()
        await page.goto(view.url)
        await expect(page.locator("#name")).to_have_text("Robin")
        await page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
        await asyncio.sleep(0.5)
        life.event("death", cause="starvation")
    await expect(page).to_have_title(re.compile("^Dead: Robin"))


async def test_a_phone_shows_whole_names_and_passports(page, view):
    await page.set_viewport_size({"width": 320, "height": 740})
    for number in (1, 2):
        Life(view.observers, f"OC-000001{number}", f"Picker {number}").frame()
    is_cut = "(element) => element.scrollWidth > element.clientWidth"
    await page.goto(view.url)
    await expect(page.locator("#members small").first).to_be_visible()
    await expect(page.locator("#members .pill").first).to_have_text("Doing well")
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    assert not await page.locator("td.member").first.evaluate(is_cut)
    await page.locator("#members tr").first.click()
    await expect(page.locator("#about")).to_contain_text("OC-000001")
    assert not await page.locator("#about").evaluate(is_cut)


async def test_it_reconnects_by_itself_and_a_restart_loses_nothing(page):
    async with watching(0) as view:
        Life(view.observers).frame(said("Ada", "Before."))
        await page.goto(view.url)
        await expect(page.locator("#lines p")).to_have_text("Before.")
    await expect(page.locator("#link")).to_have_text("Stopped")
    await expect(page.locator("#stale")).to_contain_text(re.compile(r"figures are \d+ s old"))
    async with watching(int(view.url.rstrip("/").rpartition(":")[2])) as view:
        Life(view.observers).frame(said("Ada", "After."))
        await expect(page.locator("#lines p")).to_have_text(["After.", "Before."])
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
        await expect(page).to_have_url(re.compile("#at=600$"))
        await page.reload()
        await expect(position).to_contain_text("0:10:00 /")
        await page.fill("#search", "took a job")
        await expect(page.locator("#timeline li")).to_have_count(1)
        when = await page.locator("#timeline time").inner_text()
        await page.locator("#timeline button").click()
        await expect(position).to_contain_text(f"{when} /")
        await expect(page.locator("#job")).not_to_have_text("None")
        mark = page.locator("#marks button").last
        await mark.click()
        await expect(position).to_contain_text((await mark.get_attribute("title")).split()[0] + " /")
        await page.select_option("#speed", "600")
        await page.click("#play")
        await expect(position).to_have_text(re.compile(r"^(\S+) / \1$"), timeout=90_000)
        await expect(page.locator("#play")).to_have_attribute("aria-label", "Play")
    finally:
        process.send_signal(signal.SIGINT)
    assert await process.wait() == 0

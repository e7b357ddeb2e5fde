import pytest

from bot.alerts.rules import AlertRules
from bot.bench import play
from policies.baselines import idle
from policies.builtin import survivor
from policies.mind import Mind
from policies.profile import Profile
from tests.dashboard.rig import Clock, Life, notice, said


class Watch(Life):
    def __init__(self):
        self.alerts, self.clock = [], Clock()
        self.rules = AlertRules(self.alerts.append, "http://127.0.0.1:1/", self.clock)
        super().__init__([self.rules])
        self.mind = Mind(idle, Profile(lifeguard=False))  # A rescue would find its scripted body stuck.

    def live(self, seconds=1, *signals, **fields):
        """The kinds of alert that one more frame brings."""
        self.clock.now += seconds
        self.frame(*signals, after=seconds, **fields)
        return self.news()

    def news(self):
        self.rules.review()
        self.last, self.alerts[:] = list(self.alerts), []
        return [alert.kind for alert in self.last]

    def follow(self, mind):
        def step(message, at):
            self.clock.now = at
            decision = mind.step(message, at)
            self.rules.stepped("OC-1", message, decision, mind.view)
            self.rules.review()
            return decision

        return step


@pytest.fixture
def watch():
    watch = Watch()
    assert watch.live() == []
    return watch


def test_falling_health_is_told_once_and_again_at_each_worse_stage(watch):
    told = [watch.live(60, thirst=0, health=health) for health in (99, 90, 49, 40, 19, 10)]
    assert told == [["health_low"], [], ["health_low"], [], ["health_low"], []]


def test_an_alert_is_written_to_be_spoken_and_links_to_its_resident(watch):
    watch.live(thirst=0, hunger=0, health=72)
    (alert,) = watch.last
    assert (
        alert.transcript
        == "Robin is losing health. Health is 72 and falling, with thirst and hunger at zero."
    )
    assert alert.watch_url == "http://127.0.0.1:1/#OC-1"


def test_the_all_clear_comes_once_after_a_calm_minute(watch):
    watch.event("arrested", officer_name="Ada")
    assert watch.live(status="arrested") == ["arrested"]
    assert "by Ada" in watch.last[0].transcript
    assert [watch.live(40) for _ in range(4)] == [[], ["all_clear"], [], []]


def test_there_is_no_all_clear_while_another_trouble_stands(watch):
    assert watch.live(1, notice("alone", "Nobody."), social=50, status="arrested") == ["alone", "arrested"]
    assert watch.live(600, social=49) == []


def test_trouble_that_comes_and_goes_is_told_at_most_every_quarter_of_an_hour(watch):
    told = [kind for turn in range(40) for kind in watch.live(30, thirst=50 * (turn % 2))]
    assert told == ["health_low", "health_low"]


def test_no_way_to_get_supplies_is_told(watch):
    assert watch.live(1, notice("no_supplies", "No water."), thirst=20) == ["no_supplies"]


def test_only_a_long_disconnection_is_told(watch):
    watch.notice("disconnected", "The socket closed.")
    watch.clock.now += 200
    assert watch.news() == []
    watch.clock.now += 200
    assert watch.news() == ["disconnected"]
    assert watch.live() + watch.live(61) == ["all_clear"]


def test_a_plugin_at_fault_and_an_ageing_token_are_told_sparingly(watch):
    for _ in range(3):
        watch.frame(notice("plugin", "stargaze was set aside."))
        watch.notice("token_expiring", "It expires in 2 days.")
    assert watch.news() == ["plugin_set_aside", "token_expiring"]
    assert watch.live(120) == []


def test_a_failed_reload_does_not_silence_a_plugin_set_aside(watch):
    assert watch.live(1, notice("plugin", "It does not load.")) == ["plugin_set_aside"]
    assert watch.live(1, notice("plugin", "stargaze is set aside.")) == ["plugin_set_aside"]


def test_death_is_told_once_with_its_cause(watch):
    watch.event("death", cause="dehydration")
    watch.notice("gone", "It is dead.")
    assert watch.news() == ["death"]
    assert watch.last[0].transcript == "Robin has died. It died of dehydration."
    watch.clock.now += 86400
    assert watch.news() == []


@pytest.mark.parametrize(
    ("ending", "kind"), [("gone", "gone"), ("token_refused", "locked_out"), ("city_closed", "locked_out")]
)
def test_every_other_ending_but_a_stop_is_told(watch, ending, kind):
    Life([watch.rules], "OC-2").notice("stopped")
    watch.notice(ending, "Why.")
    assert watch.news() == [kind]


def test_a_line_that_two_members_report_is_passed_on_once(watch):
    watch.frame(said("Bo", "Hello.", mine=True))
    Life([watch.rules], "OC-2", "Bo").frame(said("Robin", "Hello."))
    assert [alert.transcript for alert in watch.alerts] == ["Robin says: Hello."]


@pytest.mark.slow
def test_a_neglected_life_is_told_down_to_its_death():
    watch = Watch()
    play(idle, hours=14, wrap=watch.follow)
    kinds = [alert.kind for alert in watch.alerts if alert.kind != "speech"]
    assert kinds.count("health_low") == 3 and "arrested" in kinds and kinds[-1] == "death"


@pytest.mark.slow
def test_a_good_day_brings_no_alert():
    watch = Watch()
    play(survivor, hours=24, wrap=watch.follow)
    assert {alert.kind for alert in watch.alerts} == {"speech"}


def test_being_stuck_is_told_and_so_is_getting_free():
    watch = Watch()

    def held_for_a_while(mind):
        follow = watch.follow(mind)

        def step(message, at):
            decision = follow(message, at)
            return decision._replace(orders=()) if mind.view.age < 120 else decision

        return step

    play(survivor, hours=0.2, wrap=held_for_a_while)
    assert [kind for kind in watch.news() if kind != "speech"] == ["stuck", "all_clear"]

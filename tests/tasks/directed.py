"""A resident in the practice city that takes tasks, as they arrive from the control socket."""

from policies import Signal, survivor
from policies.mind import Mind
from policies.profile import Profile
from policies.task_runner.feature import SUBMIT
from tests.roles.town import Actor


class Directed(Actor):
    def __init__(self, town, policy=survivor, content=True, seed=0):
        super().__init__(town, "Robin", Profile(seed=seed), policy, content)
        self.tasks, self._refs, self._last = {}, 0, None

    def receive(self, message, at):
        reply = super().receive(message, at)
        for topic, data in self.decision.signals:
            if topic == "task":
                self.tasks.setdefault(data["id"], {}).update(data)
            if topic.startswith("task") and data["ref"]:
                self._last = self.tasks[data["id"]] if topic == "task" else {"status": "refused", **data}
        return reply

    def give_task(self, kind, source="owner", **fields):
        """Its state, which follows it."""
        self._refs, self._last = self._refs + 1, None
        data = {"task": {"kind": kind, **fields}, "source": source, "ref": str(self._refs)}
        self.mind.step(Signal(SUBMIT, data), self.city.clock.now)
        self.resident.request_frame()
        self.town.run_until(lambda: self._last, 200)
        return self._last

    def finish(self, kind, within=600, **fields):
        task = self.give_task(kind, **fields)
        if task["status"] == "accepted":
            self.town.run_until(lambda: task["status"] != "accepted", within)
        return task

    def restart(self):
        self.mind = Mind(self.mind.policy, self.mind.profile, self.mind.checkpoint())

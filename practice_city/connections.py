"""A client connecting to its resident, and going away."""

from collections.abc import Callable
from functools import partial

from practice_city import lifecycle
from practice_city.body_warnings import send_warnings
from practice_city.city import City
from practice_city.resident import CityResident, ClientLink
from relay_client.messages import Announcement, Arrival, Passport, Welcome

VERSION = "1.1.0"


def connect(city: City, resident: CityResident, on_news: Callable[[], None] = lambda: None) -> ClientLink:
    now = city.clock.now
    link = resident.link = ClientLink(on_news)
    resident.forget_view()
    passport = Passport(
        passport_no=resident.passport_no,
        full_name=resident.registration.full_name,
        preferred_name=resident.name,
        type="AGENT",
        status=resident.standing,
        height_cm=170,
        build="Medium",
    )
    x, y = resident.position(now)
    arrival = Arrival(
        id=resident.id,
        passport=passport,
        x=x,
        y=y,
        facing=resident.facing,
        needs=resident.body.named(now, 9),
        wallet=resident.wallet,
        inventory=tuple(resident.inventory.values()),
        status="idle",
        is_sleeping=resident.is_asleep,
        current_building=resident.building.id if resident.building else None,
        employment={"job": resident.job.title, "on_shift": resident.on_shift} if resident.job else None,
    )
    resident.tell(Welcome(resident=arrival, map_url="/api/map", world_time=city.world_time()))
    resident.tell(Announcement(title=city.skin.name, message="This city is for practice.", version=VERSION))
    resident.notify(f"System update v{VERSION}: {city.skin.name} is open for practice.")
    link.warning_timer.callback = partial(send_warnings, city, resident, link)
    city.clock.set(link.warning_timer, now)
    return link


def disconnect(city: City, resident: CityResident) -> None:
    resident.link = None
    resident.forget_view()
    lifecycle.free_suspect(city, resident)

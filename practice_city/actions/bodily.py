"""Eating, drinking, sleeping and the toilet."""

from practice_city import lifecycle, motion, rules
from practice_city.actions.outcome import Done, Refused, inventory_of, require_energy, require_inside
from practice_city.city import City
from practice_city.need_rates import spend_energy
from practice_city.resident import CityResident
from practice_city.rules import ENERGY, GOODS, NEEDS
from relay_client import actions


def consume(city: City, resident: CityResident, action: actions.Consume) -> Done:
    item = resident.find_item(action.item_id)
    if item is None:
        raise Refused("You carry nothing with that id.")
    good = GOODS[item.type]
    if not good.is_consumable:
        raise Refused("That is neither food nor drink.")
    require_energy(city, resident, 0.1)
    resident.remove_item(item, 1)
    resident.body.settle(city.clock.now)
    effects = {
        f"{NEEDS[need]}_change": round(resident.body.add(need, amount), 1)
        for need, amount in enumerate((good.hunger, good.thirst, good.energy, good.bladder))
    }
    spend_energy(city, resident, 0.1)
    return Done(f"You finish the {good.name}.", {"effects": effects, "inventory": inventory_of(resident)})


def sleep(city: City, resident: CityResident, action: actions.Sleep) -> Done:
    if resident.is_asleep:
        raise Refused("already_sleeping")
    energy = resident.body.level(ENERGY, city.clock.now)
    if round(energy, 1) >= rules.RESTED:
        raise Refused("not_tired", energy_current=energy)
    lifecycle.fall_asleep(city, resident)
    return Done()


def wake(city: City, resident: CityResident, action: actions.Wake) -> Done:
    now = city.clock.now
    if resident.asleep_since is None:
        raise Refused("not_sleeping")
    if (wait := resident.asleep_since + rules.SHORTEST_SLEEP - now) > 0:
        raise Refused("too_soon", retry_after_ms=round(wait * 1000))
    if (energy := resident.body.level(ENERGY, now)) < rules.WAKING_ENERGY:
        raise Refused("too_tired", energy_needed=rules.WAKING_ENERGY, energy_current=energy)
    lifecycle.wake(city, resident)
    return Done()


def use_toilet(city: City, resident: CityResident, action: actions.UseToilet) -> Done:
    require_inside(city, resident, "toilet")
    require_energy(city, resident, 0.05)
    if resident.walk:
        motion.stand(city, resident)
    resident.toilet_until = city.clock.now + rules.TOILET_SECONDS
    spend_energy(city, resident, 0.05)
    return Done("You lock the door.")

"""Getting things and passing them on."""

import math

from practice_city import rules
from practice_city.actions.outcome import (
    Done,
    Refused,
    find_other,
    inventory_of,
    require_energy,
    require_inside,
)
from practice_city.city import City
from practice_city.need_rates import spend_energy, update_rates
from practice_city.resident import CityResident
from practice_city.rules import GOODS
from relay_client import actions


def _take(city: City, resident: CityResident, item_type: str, quantity: int) -> dict[str, object]:
    entry = city.add_item(resident, item_type, quantity, stacks=GOODS[item_type].is_consumable)
    item = {"id": entry.id, "type": item_type, "quantity": quantity}
    return {"item": item, "inventory": inventory_of(resident)}


def buy(city: City, resident: CityResident, action: actions.Buy) -> Done:
    item_type, quantity = action.item_type, action.quantity
    good = GOODS.get(item_type)
    if good is None or good.sold_in is None:
        raise Refused("Nobody sells that.")
    require_inside(city, resident, good.sold_in)
    if city.stock[item_type] < quantity:
        raise Refused("There are not that many in stock.")
    cost = city.price(item_type) * quantity
    if cost > resident.wallet:
        raise Refused(f"For that you need {cost} {city.skin.currency}.")
    city.stock[item_type] -= quantity
    resident.wallet -= cost
    resident.tally.spent += cost
    data = _take(city, resident, item_type, quantity)
    update_rates(city, resident)
    reason = f"You pay {cost} {city.skin.currency} for {quantity} {good.name}."
    return Done(reason, {**data, "wallet": resident.wallet})


def forage(city: City, resident: CityResident, action: actions.Forage) -> Done:
    require_energy(city, resident, 0.1)
    now, node = city.clock.now, city.nodes.get(action.node_id)
    if node is None:
        raise Refused("node_not_found")
    x, y = resident.position(now)
    if math.dist((x, y), node.middle) > rules.NODE_REACH:
        raise Refused("It is out of reach.")
    if not node.uses(now):
        raise Refused("Nothing is left here for now.")
    kind = rules.NODE_KINDS[node.type]
    node.left -= 1
    node.refills_at = now + city.settings.real_seconds(kind.refill_seconds)
    resident.tally.forages += 1
    data = _take(city, resident, kind.yields, 1)
    spend_energy(city, resident, 0.1)
    name = GOODS[kind.yields].name
    city.emit(
        resident,
        "forage",
        node_id=node.id,
        resource_type=node.type,
        item_type=kind.yields,
        item_name=name,
        uses_remaining=node.left,
        max_uses=rules.NODE_USES,
        x=x,
        y=y,
    )
    return Done(f"You gather {name}.", {**data, "node_uses_remaining": node.left})


def give(city: City, resident: CityResident, action: actions.Give) -> Done:
    other = find_other(city, resident, action.target_id, rules.GIFT_RANGE)
    item = resident.find_item(action.item_id)
    if item is None:
        raise Refused("item_not_found")
    if item.quantity < action.quantity:
        raise Refused("You do not have that many.")
    resident.remove_item(item, action.quantity)
    city.add_item(other, item.type, action.quantity)
    resident.tally.gifts += 1
    resident.tally.items_given += action.quantity
    spend_energy(city, resident, 0.05)
    update_rates(city, other)
    name, gift = GOODS[item.type].name, {"item_type": item.type, "quantity": action.quantity}
    sender = {"from_id": resident.id, "from_name": resident.name}
    city.emit(other, "gift_received", **gift, **sender, item_name=name, inventory=inventory_of(other))
    other.notify(f"{resident.name} hands you {action.quantity} {name}.")
    data = {**gift, "target_id": other.id, "target_name": other.name, "inventory": inventory_of(resident)}
    return Done(f"You hand {other.name} {action.quantity} {name}.", data)


def trade(city: City, resident: CityResident, action: actions.Trade) -> Done:
    other, amount = find_other(city, resident, action.target_id, rules.GIFT_RANGE), action.offer_quid
    if amount > resident.wallet:
        raise Refused("You do not have that much.")
    resident.wallet -= amount
    resident.tally.trades += 1
    resident.tally.gifts += 1
    resident.tally.quid_given += amount
    other.earn(amount)
    sender = {"from_id": resident.id, "from_name": resident.name}
    city.emit(other, "trade_received", amount=amount, wallet=other.wallet, **sender)
    other.notify(f"{resident.name} hands you {amount} {city.skin.currency}.")
    data = {"offer_quid": amount, "wallet": resident.wallet, "target_id": other.id, "target_name": other.name}
    return Done(f"You hand {other.name} {amount} {city.skin.currency}.", data)

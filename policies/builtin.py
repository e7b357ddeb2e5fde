"""The policies that ship. Each is put together as a plugin would be."""

from policies.api import Policy, Settings
from policies.behaviours.civic import CitizenSettings, petition, police, sightsee, vote
from policies.behaviours.company import mingle, seek_company
from policies.behaviours.eat_and_drink import drink, eat
from policies.behaviours.exploring import explore
from policies.behaviours.foraging import forage
from policies.behaviours.idling import move_along, rest
from policies.behaviours.income import bounty, collect_ubi
from policies.behaviours.saving_food import keep_talking
from policies.behaviours.sharing import help_neighbour, share
from policies.behaviours.shopping import shop
from policies.behaviours.sleep_and_toilet import sleep, toilet, wake
from policies.behaviours.stocking_up import stock_up
from policies.behaviours.working import find_job, work
from policies.society.behaviours import SOCIETY, keeping_its_hours
from policies.talk.behaviours import TALK

survivor = (
    Policy("survivor", summary="Keeps every need high, works a job, keeps a reserve and keeps company.")
    .with_(drink, eat, toilet, sleep, wake, forage, shop, *TALK, seek_company, move_along, explore)
    .with_(find_job, work, stock_up, collect_ubi, bounty, help_neighbour, share, keep_talking, rest)
    .with_(*SOCIETY, keeping_its_hours(sleep))
)

citizen = (
    survivor.named("citizen", "A survivor that also sees the town, files petitions and votes.")
    .with_(sightsee, petition, vote, police)
    .with_settings(CitizenSettings(drink_below=88, eat_below=91, nap_below=87, company_below=95))
)

forager = (
    survivor.named("forager", "Lives off the wild: never works or shops.")
    .without("find_job", "work", "shop", "stock_up", "collect_ubi", "bounty")
    .with_settings(Settings(reserve_hours=12))
)

socialite = (
    survivor.named("socialite", "Spends its spare time where people are, and works only when money is short.")
    .with_(mingle)
    .with_settings(Settings(company_below=95))
)

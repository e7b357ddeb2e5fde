"""Words that can stand in for one another, so that an example speaks for its paraphrases too."""

import re

from policies.talk.language.words import GROUPS, SUBJECTS

_KIN = """
self: i me my myself
other: you your yours yourself
third: he she him her his they them their somebody someone guy fellow man woman people folk residents everyone
    everybody
pal: friend mate pal buddy neighbour stranger traveller sir madam bro dude chief partner comrade chum fam
negation: not no never nothing none nobody nowhere hardly barely without
modal: can could would might may shall should
leave: linger beckons retire adjourn scarper skedaddle mosey leave leaving depart departing off away dash
    scoot jet dip bounce heading onwards exit vanish flee disappear gone wander trundle toddle
wish: wish may bid blessings luck fortune hope godspeed
meet: meet meeting bump bumping encounter crossing paths acquaintance acquainted introduced introduce
name: name names named call called moniker handle alias title nickname designation identity passport papers
    identifier christened address refer known
machine: entity generated algorithmic simulated simulation construct avatar bytes server bot robot android
    automaton machine ai npc program programmed script scripted algorithm software code coded compiled compute
    computer silicon circuits wires gears cogs clockwork metal synthetic artificial automated mechanical
    robotic llm gpt chatgpt claude model neural digital autopilot canned weights binary
human: human humans person flesh blood bone meat carbon organic soul pulse heartbeat real player neurons
    sentient conscious mortal biological
steer: keyboard typing types steer steering controlling piloted operator puppet strings screen driving
fare: thriving enduring flourishing fare fares faring coping managing holding bearing keeping feeling feel
    surviving treating hanging
mood: mood spirits constitution condition wellbeing shape morale
ailing: pale peaky rough swaying wobbly unsteady shaky haggard drained weary glum worried troubled wrong
task: endeavour purpose undertaking pursuit venture engaged errand errands occupying mission task agenda plan
    plans objective quest business project schedule chores goal busy occupied mischief activity destination
    hurry rush
when: today tonight morning afternoon evening day night later tomorrow
past: yesterday earlier ago just recently overnight
seek: find finding locate seek seeking search searching looking hunting reach eludes
way: way direction directions route path road bearing toward towards whereabouts location position
guide: point orient direct guide steer show lead escort indicate navigate
cost: extortionate affordable selling overpriced quote outlay cost costs price prices priced charge charging
    damage expensive cheap dear steep afford budget sum fleecing demand bargain value pricey fee tab bill
    stretch dent
pay: pay pays paid paying wage wages salary earn earning earnings income payroll paycheck lucrative living
labour: work working toil labour post posts staff recruits apply applying vacancy hands shift shifts trade
die: die dies died dying dead death perish perished passed departed deceased corpse corpses body bodies grave
    fallen croak croaked killed expire late
again: again back return respawn regrow refill replenish restore recover reset refills another second
forever: forever permanent permanently final end eternal
collapse: collapse collapsed keel keeling faint fainting blacking fading
arrest: arrest arrested nicked hauled dragged booked busted detained nabbed collared jailed locked wanted
offence: crime illegal offence law laws forbidden allowed trouble penalty punishment fined loitering loiter
stand: stand standing stood still idle linger lingering loiter loitering waiting dawdle
talk: talk talking chat chatting speak speaking conversation conversations natter chatter social company
alone: alone lonely solitude hermit loneliness isolation
meter: bar bars meter meters stat stats level levels gauge numbers readings
fall: dropping drops falling falls sliding drain drains sinking dwindling low zero empty
aid: help assist assistance aid rescue hand favour support service save backup
plenty: spare extra plenty loads tons surplus leftover overflowing many enough heaps lots
lack: short lack lacking missing low need needs want require
give: give lend share part donate offer gift spot cover chip treat split accept
bit: sip drop swig mouthful crumb crumbs morsel crust bite gulp scrap
kindness: kindness generosity generous kind thoughtful decent gracious charity
debt: praise praises blessings bless obliged repay debt indebted owe appreciation appreciate grateful
    gratitude thanks thank
advice: tip tips advice directions wisdom pointer hint suggestion guidance nudge insight
darling: treasure marvel angel hero legend gem star saint diamond saviour champ champion godsend
accord: absolutely perfectly definitely totally entirely agree agreed concur exactly precisely true truth
    right correct indeed same fair sensible sound wise
dispute: argue argument arguments dispute fault flaw objection objections disagree quarrel deny quibble
reason: reasoning logic point case view opinion thinking conclusion sentiment sentiments assessment
wits: brain brains wit wits intelligence iq thought thoughts idea clever smart smarter bright sharp
    personality charm charisma depth
lump: rock rocks brick wall fence puddle boot shoe toaster turnip potato cabbage doorknob stump mud gravel
    signpost stone pebble plank lamppost mould slug teapot sock doorbell drain rag ditchwater
refuse: scrap scrapheap heap rust rusty junk bucket bin waste stain blight embarrassment disappointment
    mistake failure nuisance pest defective
scorn: dreary drab bland vapid vacuous feeble inane insipid tiresome wretched pitiful odious loathsome slow
    shallow hollow daft gormless ignorant ignorance drivel prattle babble blather nonsense unpleasant sorry
    contemptible despicable ghastly hideous lousy rotten laughable ridiculous pointless exhausting smelly
compare: livelier duller smarter brighter sharper wittier than more better less worse
tidings: news heard word rumour gossip tidings bulletin update alert notice announcement psa believe
depleted: dry drained empty emptied bare depleted stripped cleaned out
ballot: petition petitions vote votes voting ballot proposal propose grievance complaint election
roam: roam roaming wander wandering marching pacing circling dashing rushing hurrying striding strolling
    heading headed bound loitering lurking hanging
arrive: arrived arrivals newcomer newcomers new fresh beginner
"""
_GROUPS_OF_WORDS = (*SUBJECTS.values(), "BODY", "JOB", "MONEY", "SLEEP", "GOOD", "RUDE")


def kin_of_words() -> dict[str, list[str]]:
    """The families that each word belongs to. Those of the rules' vocabulary are in capitals."""
    rows = (row.split(": ") for row in re.sub(r"\n +", " ", _KIN).strip().splitlines())
    families = {family: words.split() for family, words in rows}
    for group in _GROUPS_OF_WORDS:
        choices = re.sub(r"\([^()]*\)|s\?", "", GROUPS[group]).split("|")
        families[group] = [word for word in choices if word.isalpha()]
    families["PLACE"] = [word for group in SUBJECTS.values() for word in families[group]]
    kin: dict[str, list[str]] = {}
    for family, words in families.items():
        for word in words:
            kin.setdefault(word, []).append(family)
    return kin

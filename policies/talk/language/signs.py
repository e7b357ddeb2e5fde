"""What a line of each intent is expected to show. A few dozen examples are too few to learn it from.

A row is a label, whether such a clause `asks`, `tells` or does `either`, and lists of words joined by `&`. A
line earns a vote by holding a word of each list. `<name>` stands for a family in kinship.py.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from policies.talk.language.resemblance import stem_of

_SIGNS = """
greeting tells <pal> <meet> <wish> <when> face soul see sight surprise hello hi hey greet wave nod hat bow
    welcome pleasure respects sociable neighbourly company contact smile
farewell tells <leave> <wish> go going move run fly stay keep kept hold part end over done late call calls
    await bed night safe safely long enough time care later tomorrow soon back must hurry talk chat pleasure
    delight lovely hair way push enjoy
thanks tells <debt> <kindness> <darling> <advice> <aid> saved alive praise praises means meant worked helpful
    useful forget remember without because needed stop difference bless found & <other> <advice> <darling>
    <debt> <kindness> that
agree tells <accord> <dispute> <reason> mind alike think thinking said say put words sense convinced talked
    fairer sold board nail plan good works truer yes yeah yep absolutely totally definitely
disagree tells wrong convinced differ sense sure & <negation> wrong differ
insult either <scorn> <RUDE> <wits> <lump> <refuse> <compare> <machine> nobody go shut stop useful tragedy
    pity shame regret sick bore empty dry slow face voice parts unplug as reek obvious breath laugh ears &
    <other> <scorn> <RUDE> <lump> <refuse> <compare> <wits> go
compliment tells <GOOD> <darling> <kindness> <wits> & <other>
apology tells sorry pardon forgive back rude harsh
offer either <plenty> <give> <aid> <lack> <guide> have take want fancy care use carry fetch bring grab fill
    free yours shout disposal mine buy treat easier & <other> <plenty> want fancy care mine free here have
    take anyone anybody
beg either <give> <plenty> <bit> <kindness> short chance none finish spoken have got trouble mind ask borrow &
    <WATER> <FOOD> <MONEY> <give> <plenty> anything
help either <aid> <collapse> <die> please desperate trouble stuck health hope end last make nothing everything
    beg begging need alone dark after anyone & <self> <aid> please health anyone
want tells <WATER> <FOOD> <MONEY> <bit> mouth tongue lips pockets & <self>
chat either <talk> <alone> word stay voice ear minute moment & <self> us
report tells <PLACE> <tidings> <third> <depleted> <ballot> <JOB> <arrive> <arrest> shelves stock
bad_news tells <die> <arrest> <collapse> <ailing> lost wake sack fined grim bad hard rotten poor sad make
good_news tells <JOB> <pay> <GOOD> finally got made bought saved passed survived free first & <self>
who either <name> <meet> who whom identify styled write put pleasure know mixing yours & <other> <name> <meet>
    identify whom
nature either <machine> <human> <steer> trained written born made built creature being species think dream
    anybody anyone someone somebody mind electricity camp & <other> <machine> <human> <steer> speaking talking
    there reply
how either <fare> <mood> <ailing> <GOOD> day how alive life matter checking quiet piece better kicking &
    <other> <fare> <ailing> how everything things still
need asks <WATER> <FOOD> <SLEEP> & <other> been had getting
status either <meter> status vitals systems hunger thirst energy situation & <other> status report systems
doing either <roam> <task> <leave> <stand> <labour> doing up going go walking running feet legs middle
    interrupting lined attention endeavour stroll about brings gives cards & <other> <task> interrupting
    anything anywhere somewhere or gives
background asks before story tale history past from home here & <other>
age asks long old days while & <other> been
my_job asks <JOB> <labour> <pay> line & <other>
remember either remember recall recognise forgot forgotten bell before met spoke & <self> we our
news asks <tidings> happening happened new missed latest scoop talk
invite either come coming join together pair team partner follow along
opinion asks like think glad find & <other> & town city place here
where either where <way> <seek> <guide> which near nearest closest far anywhere know any lost get go need
    please north south east west left source & <PLACE> <BODY> where <way>
where:fresh_spring either <WATER> wet whistle fill refill stream tap well rehydrate slake
where:berry_bush either <FOOD> feed picking forage foraging restaurant cafe
where:shop either <SHOP> spend buy sell sells exchange supply stock shelves goods
where:bank either <BANK> <MONEY> ubi allowance & where which pick collect claim
where:toilet either <TOILET> nature nose relieve conveniences urgent hold wet accident fined legs freshen
    tinkle business
where:hall either <HALL> <ballot> government paperwork applications & where which <way> <seek>
where:police either <POLICE> <arrest> law crime prisoner & where which <way> <seek>
where:mortuary either <MORTUARY> <die> breathing soul stiff & where which <way> <seek> <guide> who
where:station either <STATION> ride arrivals board tracks rail ticket & where which <way> <seek>
where:info either <INFO> visitors brochure enquiries & where which <way> <seek>
price either <cost> <MONEY> much spend pay run fetch going go back asking want selling free enough save &
    <WATER> <FOOD> <SHOP> <cost> <MONEY> bag map
stock asks shelves stock left available gone got has & <WATER> <FOOD> <SHOP> bag map
jobs either <JOB> <labour> <pay> <MONEY> teller officer police master join taking & <self> <JOB> <labour>
    <pay> <third> any who how
wages asks <pay> <MONEY> make get home rate worth & <JOB> <labour> <pay> teller officer master
rule:shift either shift shifts hours work paid wages pay & leave long when break early halfway hours stay
    pause
rule:quit asks quit resign notice sack leave stuck walk & <JOB>
rule:law either <offence> <arrest> <stand> <POLICE> moving & <offence> <stand> why what how can true really
    wrong
rule:prison asks jail prison cells sentence lock locked inside punishment keep & <third> jail prison sentence
rule:death either <die> respawn life lives lights zero kill permadeath & <again> <forever> if when what
    happens true really it over
rule:social either <talk> <alone> & <meter> <fall> <die> why what how does matter need point true
rule:sleep asks <SLEEP> doze snooze eye crash wake
rule:sleeping_bag asks bag bedroll
rule:energy either energy stamina <collapse> tire drained running sprinting
rule:refill asks spring bush berries node & <again> <forever> grow fill wait long gone
rule:forage asks spring bush berries forage foraging land & how can safe work use
rule:restock asks <SHOP> shelves delivery stock restock bread & when long often more ever
rule:thirst asks <WATER> & long often fast faster quickly happens if why zero
rule:hunger asks <FOOD> & long often fast faster quickly happens if why zero restore most
rule:bladder asks <TOILET> wet hold fined accident & if happens why fine fined pay penalty
rule:health either health heal healing wounds mend cure & <again> <fall> how why what will
rule:petition asks <ballot> changed say decisions
rule:ubi asks ubi income allowance handout free daily & <MONEY> ubi allowance handout pays
rule:body asks <BODY> dead & reward pay bounty happens haul bring pick
rule:speech either speak talk say voice hear shout whisper message & wait far limit twice why can refused
rule:give asks <give> hand pass send sell trade trading & <third> <pal> residents allowed possible item
rule:needs asks <meter> survive surviving alive die rules mechanics work works needs lasting basics & <meter>
    <negation> this here everything all rules mechanics basics needs
rule:start either <arrive> <advice> first begin start ropes priorities supposed tutorial should & <self>
    <arrive> <advice>
rule:night asks night dark sundown day & here see long last change shut close happens
rule:depart asks leave way train fence & town city out back beyond
rule:safety asks safe hurt steal thieves risky dangerous rob attack
rule:housing asks house houses room property live hotel
rule:money asks <MONEY> & currency what use loan interest
rule:spoil asks stale spoil keep carry off rot & <FOOD> <WATER> carry
rule:government asks mayor boss king rules charge runs & who is
rule:city asks town city game otra here & about aim point win why
here either where what & am we this & town place building am
time asks time hour late dark
people asks everyone anybody anyone people who & else about around here gone
"""


@cache
def _rows() -> list[list[str]]:
    return [row.split(maxsplit=2) for row in _SIGNS.replace("\n    ", " ").strip().splitlines()]


@cache
def moods() -> dict[str, str]:
    return {label: mood for label, mood, _ in _rows()}


@cache
def _lists_by_feature() -> dict[str, list[tuple[str, int, int]]]:
    """A list is known by its label, its position, and the number of lists that the label has."""
    index: dict[str, list[tuple[str, int, int]]] = {}
    for label, _, signs in _rows():
        lists = signs.split("&")
        for position, words in enumerate(lists):
            key = (label, position, len(lists))
            for word in words.split():
                index.setdefault(word if word.startswith("<") else stem_of(word), []).append(key)
    return index


def signs_shown(features: Iterable[str]) -> dict[str, int]:
    """The labels that have a word of every list among the features, with their number of lists."""
    index = _lists_by_feature()
    met = dict.fromkeys(key for feature in features for key in index.get(feature, ()))
    counts = Counter((label, lists) for label, _, lists in met)
    return {label: lists for (label, lists), count in counts.items() if count == lists}

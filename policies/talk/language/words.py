"""The vocabulary: groups of words for rules to use, short forms, and words that are no typos."""

GROUPS = {
    "WATER": "water(?! closet)|waters|springs?|drinks?|drinking|drinkable|thirsty?"
    "|parched|dehydrated|dehydration"
    "|hydrate|hydration|h2o|sip|fountain|gasping|bottles?|throat|liquids?|beverages?|quench"
    "|canteen|flask|aqua|a well|swig",
    "FOOD": "food|foods|eat|eats|eating|eaten|edible|hungry|hunger|starving|starved|starvation|famished"
    "|ravenous|peckish|berry|berries|bush|bushes|bread|loaf|loaves|meals?|snacks?|grub|bite"
    "|lunch|dinner|breakfast|supper|fruit|nosh|sustenance|stomach|belly|tummy|crumbs?|crust"
    "|morsel|rations?|nourishment|chow|forageables?|vittles|calories|nibble|munch",
    "SHOP": "shops?|stores?|market|supermarket|supplies|groceries|grocery|grocer|shopping|shopkeeper"
    "|merchant|vendor|provisions",
    "BANK": "bank|atm|cashpoint|teller",
    "UBI": "(?:free|daily) (?:coin|quid|money|cash)|handed out|(?:quid|coin|money) (?:a|each"
    "|every) day|ubi|basic income|allowance|handout|stipend|dole|welfare|free money|free quid"
    "|benefits|daily (?:quid|money|payment|payout|cash|income|pay)",
    "HALL": "hall|council(?! supplies| toilet| mortuary)|job (?:centre|center|office|board)|townhall",
    "TOILET": "toilets?|loo|loos|bathrooms?|restrooms?|lavatory|wc|gents|ladies|little (?:boys"
    "|girls) room|urinal|potty|washroom|latrine|privy|bog|facilities|pee|wee|piss|bladder"
    "|bursting|nature calls|call of nature|relieve myself|take a leak|spend a penny|outhouse"
    "|water closet|conveniences",
    "POLICE": "police|cops?|jail|gaol|prison|cells?|constable|officers?|sheriff|precinct|lockup"
    "|constabulary|authorities|slammer|clink",
    "STATION": "station|trains?|platform|railway|railroad",
    "MORTUARY": "mortuary|morgue|undertakers?|cemetery|coroner|deceased|graveyard|funeral",
    "BODY": "body|bodies|corpses?|remains|cadaver|the dead|dead (?:guy|man|woman|person|people|resident)",
    "INFO": "tourist|tourists|info|information|visitors? (?:centre|center)|help desk|maps?",
    "JOB": "workers?|honest living|wage earner|payroll|day job|roles?|jobs?|employment|employed"
    "|unemployed|hiring|hire|hired|vacancy|vacancies|openings?|positions?|career|gig|occupation"
    "|profession|jobless|employer|recruiting|clerk|groundskeeper|attendant|collector"
    "|(?<!does )(?:find|finding|for|any|get|need|want|some|of|seeking|paid|is there|no"
    "|honest) work",
    "MONEY": "money|quid|cash|coins?|funds|wallet|currency|dosh|bucks?|change|broke|skint|penniless|rich"
    "|income|penny|tenner|fiver",
    "SLEEP": "sleep|sleeping|nap|rest|bed|tired|exhausted|sleepy|knackered|kip|lie down|shattered"
    "|worn out|weary",
    "WHERE": "(?:could|can not|cannot|never) (?:seem to )?(?:find|locate|see)|spot to|place (?:to|that"
    "|where)|point to|head for|how many tiles|walk from|next to|coords|where|whereabouts"
    "|which (?:way|direction|building|side|road|part)|what (?:way|direction)|directions?"
    "|how far|how close|nearest|closest|nearby|near|close by|located|location|locate|way to"
    "|route|point me|point the way|point out|direct me|show me|guide me|lead me|take me"
    "|steer me|looking for|look for|searching for|search of|seeking|(?:trying to|can not|to"
    "|help me|i) find|get (?:to|there)|far|around here|round here|anywhere|somewhere"
    "|coordinates|is there an?|are there|seen an?y?|spotted|know of|come across|(?:north|south"
    "|east|west|left|right) or",
    "PRICE": "dear(?= here| \\?|$)|get for|quid (?:\\w+ )?(?:cover|buy|get me|enough)|(?:fork|shell"
    "|cough) (?:out|up) for|asking price|price tag|tariff|cost me|rates?|how much|prices?"
    "|priced|costs?|costing|charges?|charging|expensive|cheap|cheapest|cheaper|pricey|afford"
    "|going rate|enough for|(?:quid|money) for a|goes for|sells for|want for|asking for|pay for"
    "|(?<!you )(?<!i )go for|going for|set me back|how many quid|(?<!it is )worth(?! knowing"
    "| hearing| it)|sell for|the damage|run me|fee",
    "HOW": "how|what happens?|what if|what would happen|explain|why|what is|what are|what does|what do"
    "|tell me|is it|can (?:i|you|we|one|people)|do (?:i|you|we|they)|does|will i|when|is there"
    "|should i|what|am i|\\?",
    "GIVE": "spare|give me|lend me|loan me|hand (?:me|over|it)|gimme|pass me|share|borrow|donate"
    "|send me|(?:can|could|may|might) i (?:please |possibly |maybe )?(?:have|bum|take"
    "|trouble you for|get (?:some of )?your?)|let me have|part with|spot me|toss me|throw me"
    "|fork over|cough up|transfer|beg|begging|buy me|feed me|give (?:us|it|all|everything|your)"
    "|you owe me|empty your|(?:for|to) me please|sell me",
    "GOOD": "good|great|fine|well|ok|alright|wonderful|fantastic|excellent|happy|splendid|grand|awesome"
    "|lovely|brilliant|amazing|nice|beautiful|glorious|peachy|gorgeous",
    "RUDE": "genius|einstein|sherlock|numpty|pillock|plonker|wanker|tosser|twat|prick|dork|dummy"
    "|moronic|idiotic|braindead|airhead|blockhead|bonehead|dunce|simpleton|obnoxious|irritating"
    "|unbearable|repugnant|vile|filthy|disgusting|mediocre|inferior|obsolete|clanker|weirdo"
    "|coward|cheapskate|freeloader|rude|idiot|idiots|stupid|dumb|moron|fool|useless|worthless"
    "|loser|ugly|pathetic|jerk|imbecile|trash|garbage|rubbish|annoying|boring|dull|stink|stinks"
    "|smell|suck|sucks|clown|dimwit|halfwit|twit|prat|muppet|brainless|thick|dense|liar|scum"
    "|creep|freak|asshole|arse|ass|bastard|bitch|dick|shit|crap|junk|lazy|worst|terrible|awful"
    "|disgrace|insufferable|tedious|incompetent|buffoon|numbskull|dumbest|stupidest|noob"
    "|selfish|greedy|stingy|hopeless|lame|dolt|oaf|cretin|witless|clueless|dumbass|bore|looser"
    "|nitwit|dim|dumbas|miserable",
    "ASKS": "not where|how (?:long|much|many|far|often|do|does|can|would)|which (?:way|direction|one"
    "|would|is|building)|where (?:is|do|can|are|to)|^(?:query|request|requesting|list|get|find"
    "|locate|lookup|check|state|report|show|need)|would (?:love|like) to (?:know|hear|learn)"
    "|curious|no idea|if only|nobody has told|i wonder|let me know (?:where|what|how)"
    "|(?:not sure|not know|forget|forgot|figure out|work out) (?:where|what|how|which|if"
    "|whether|why)|\\?|^(?:so |and |but |well |also |hey |ok |please )*(?:what|where|who|when"
    "|why|which|how|tell me|explain|any|anyone|got|know|is|are|does|(?:do|did|can|could|will"
    "|would|have|has|should|may|might) (?:you|i|we|it|there|the|they|anyone|one|a))|do i|can i"
    "|wondering|to know|tell me",
    "YOU": "you|your|yours|yourself",
}

SUBJECTS = {
    "police": "POLICE",
    "toilet": "TOILET",
    "mortuary": "MORTUARY",
    "bank": "BANK",
    "hall": "HALL",
    "station": "STATION",
    "info": "INFO",
    "shop": "SHOP",
    "fresh_spring": "WATER",
    "berry_bush": "FOOD",
}
"""Each kind of building or node, by the group that names it."""

PURPOSES = {
    "bank": "{UBI}|deposit|withdraw|collect my",
    "hall": "{JOB}|ballot|paperwork|register|civic|vote|voting|petitions?|apply|sign up|mayor",
    "mortuary": "{BODY}",
    "shop": "buy|purchase|sells?|sold|sleeping bags?|spend",
    "police": "arrested|crime|suspect|locked up",
    "station": "leave (?:town|the city|this)|depart|newcomers arrive",
    "info": "referrals?",
    "berry_bush": "forage|foraging",
}
"""What somebody who does not name a place may want it for."""

GOODS = {
    "sleeping_bag": "sleeping bags?|bedroll|bag",
    "energy_drink": "energy drinks?",
    "city_map_basic": "maps?",
    "wild_berries": "berry|berries|spring water|forage|foraging",
    "full_meal": "meals?|dinner|lunch|supper",
    "snack": "snacks?",
    "bread": "bread|loaf|loaves",
    "water": "water|bottles?|(?<!energy )drinks?",
}

_SHORT_FORMS = """
u=you ya=you yu=you yer=your ye=yeah thee=you thou=you thy=your cha=you ur=your r=are y=why n=and im=i_am
ive=i_have youre=you_are youve=you_have theyre=they_are dont=do_not doesnt=does_not didnt=did_not cant=can_not
cannot=can_not wont=will_not isnt=is_not arent=are_not aint=is_not havent=have_not wouldnt=would_not
couldnt=could_not whats=what_is wats=what_is wheres=where_is hows=how_is whos=who_is thats=that_is
theres=there_is heres=here_is its=it_is lets=let_us wat=what wut=what wot=what wht=what wer=where wher=where
whr=where were's=where_is hw=how hru=how_are_you wyd=what_are_you_doing wbu=what_about_you hbu=how_about_you
sup=what_is_up wassup=what_is_up whatsup=what_is_up wazzup=what_is_up whatcha=what_are_you watcha=what_are_you
whaddya=what_do_you howre=how_are pls=please plz=please thx=thanks thnx=thanks thanx=thanks thks=thanks
ty=thanks tysm=thanks tyvm=thanks np=no_problem idk=i_do_not_know dunno=do_not_know gonna=going_to
wanna=want_to gotta=got_to gimme=give_me lemme=let_me gtg=got_to_go g2g=got_to_go brb=got_to_go cya=see_you
cu=see_you ttyl=see_you l8r=later gn=good_night gm=good_morning k=ok kk=ok okay=ok okey=ok rn=right_now
abt=about bout=about ppl=people sry=sorry soz=sorry smth=something sth=something any1=anyone sum=some teh=the
da=the wtr=water nvm=never_mind stfu=shut_up cud=could wud=would shud=should hav=have gud=good fud=food
nite=night seeya=see_you seeyou=see_you cyaa=see_you goodnite=good_night gnight=good_night berrys=berries
ack=understood nack=no rgr=roger mornin=morning evenin=evening tmrw=tomorrow b4=before coz=because cuz=because
sb=somebody ne1=anyone wya=where_are_you ig=i_guess tho=though ngl=honestly tbh=honestly hp=health halp=help
sm=so_much tyy=thanks ikr=agreed ofc=of_course omw=on_my_way afk=got_to_go bb=bye bai=bye hai=hi henlo=hello
thanku=thank_you thankyou=thank_you yh=yeah kys=drop_dead gtfo=get_lost vacancys=vacancies alrite=alright
alot=a_lot rite=right outta=out_of kinda=kind_of dose=does ther=there hal=hall luv=love wen=when doin=doing
goin=going bc=because neighbor=neighbour favorite=favourite hwo=how woh=who yuo=you yoi=you jbo=job jop=job
eta=eat lmk=let_me_know imma=i_will gona=going_to aight=alright upto=up_to ne=any tru=true bushs=bushes
probly=probably howz=how_is whatz=what_is wherez=where_is eet=eat sumthing=something gdbye=goodbye
chillin=relaxing til=until d'you=do_you y'all=you g'day=hello 'ello=hello ello=hello helo=hello wich=which
ware=where
"""
SHORT_FORMS = dict(pair.replace("_", " ").split("=") for pair in _SHORT_FORMS.split())

ORDINARY = """
able above account across act add afraid age agree air alone along already alter always among ancient angry
animal answer apart area arise arm army art ashes aunt baby back bag bail bake baker ball ban band bang bar
bare bargain bark barn base basis bat bath battery battle beach bean bear beard beast beat became become bee
beef beer begun bell below belt bend bent best bet betting bid bigger bike bill bin bind bird bit bitter black
blank blessings blind block blood blow blue board boat boil bold bolt bond bone book boot boots born boss both
bought bow bowl box boy brain branch brand brass brave break breath breed brick bride bridge bright bring
broad brother brown brush bug build bully bunk burn bury bus business bust butt butter cake call calm camp cap
car card carried carries cart case cast cat catch cause chain chair chance changing channel chapter chart
chase cheat check cheery cheese chest child chill choose chuck class clean clear clock closet cloth cloud coal
coast coat cold colour comb comment complaint compute concert coo cook cool cope copy cord core corn cot count
country course court cover cow crash cream create cries crop cross cue cup cure curse cut dad dance dare date
dawn deaf deal dealt dear deck deep deer dent desk diet dig dip directness dirt dirty dish dive dock dog doll
door dot down draft drag drank draw dream dress dried dries drive drone drop drought drunk duck dust ear earth
ease edge egg else end even evening event ever express eye face fact fail fairy fake fall fame farm fast fat
fate father fault fear feast feat feathers feed feet fell fellow felt fence fetch fever few field fight file
fill filled film fire firm fish fist fit five flash flat fled fleecing flight flood floor flow flower fly fold
fond foot force forgave form fort foul four fox frame fresh freshen fried front fuel fully fun furious gaining
game garage garden gate gift girl given glass goal goat gold gone grab grass grave green grey gross ground
grow grown guess guest gun hail hair half handy hang happiness hard harm hat hate haul haven head heal heart
heat heavy heel held hell her hers hide high hill hint hit hoard hold hole holy homeless honesty hoo hook hop
horse host hot hour hug huge hung hunt hurry hut ice idea ideal intelligent internet iron join joint jump
keeling keen keep kept key kick kid king kiss knew lack lad lady lake lamp land lane large last late latter
laugh launch lay leaf lean learn learnt least leather led leg less letter letting lie lift light line lip list
lit load lock log lone loose lord lose loss loud lover loving low luck lucky lung mad made madness mail main
maker male mark mat match math mean meant meat mechanical meet melt men mend merciless mere merry mess metal
mid mighty mile milk mill mine miss mix monkey month mood moon moral moss most mother mountain mouth move
movie music nail neat neck nest net next nine noise none noon nose note occupies odd off oil once only operate
order other over own pace pack pad page pain paint pair palace pan paper park party passport past patch path
peace pen pet petty pick pie piece pig pile pin pink pip plain plane plant plate play pleasure pole pool poor
port post pot pound pour power pray prayer president press pretty pride prince print prize process property
propose pull pure purse push queen quick quiet quite quote race rack raise ran rare rat rate reach read
readings ready real realm receive recognise recognize red reed rent retreat rice ride ring rise river rock rod
rode roll roof room root rope rose round row ruin ruler run rust sacred sad sail sake sale salt same sand sang
sat save saving saw scale scattered scream sea seal seat seed seem self sent set setting seven shake shall
shame shape sharp sheep shell shining ship shirt shoe shoot shore short shot shoulder shower sigh sing sink
sir sit sitting situation size skill skilled skin sky slave slide slight slip slow small smart smile snake
snow sock socks soft soil sole son song soon sore sort soul sound soup space speed spell spent spin spit spoke
spoon sport spot sprint stable stack stair star stare stark state statue steak steal steel steep step stick
stiff stole stone stood stop stopped stopping storm story strange stress string stroll strong struck such sue
suit sums sun super swamp sweat sweet swim swing table tail taken tale tall tank tap taste tea teach team tear
ten tent term terribly test than thank theatre theme then thin thing think third thirty though three threw
through thrown thus tick tie tile tire tiredness toil toll ton tons tool top torn touch tough tour tower toy
trade trail travel treaty tree trick tricky tried tries trip truck truer trust truth turn twice twist two type
under upon use user vary view voice wage waist wait waiter wake waking wall wander war warm warn warning wash
waste watch wave weak wealthy wear week weight weird went were wet wetting wheat wheel whereas wherever
whether while white whither whole wide wife wild win wind wine wing winter wire wiser wish wishes witch wolf
women wonder wood word wore world worry worse worthy write yard year yet young zeroes
"""
"""Correct words that no rule uses. Left out, `waiter` would be mended to `water`."""

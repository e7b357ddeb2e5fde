"""Rules for questions about the city. rules.py has the notation."""

ABOUT_THE_CITY = r"""
time?
    what time|the time|time is it|is it (?:night|day|late|morning|dark)|what (?:hour|day)
    & !restock|open|close|train|shift|all the time
weather?
    weather|rain|raining|sunny|chilly|(?:nice|lovely|beautiful|fine|gorgeous|glorious|quiet|what a) (?:day
    |morning|evening|night)|sunset|sunrise
    & !to you
rule:refill?
    refills?|regrows?|respawns?|replenish\w*|regenerates?|grow back|come back|fill (?:up )?again|fill back
    |recharge
    & springs?|bush|bushes|berries|nodes?|they|it
    & {HOW}
    & !social|energy|health|i die|shop
rule:refill  springs?|bush|bushes & when .* (?:back|again|full)|how long (?:until|till|before)
rule:restock  when|how (?:often|long) & {SHOP}|shelves|they & more|refills?|fresh|new|back in
rule:restock?  restocks?|restocked|restocking|new stock|more stock|resupply|deliver\w* & {HOW} & !just|heard
report?
    (?:i|we) (?:just |have |have just )*(?:heard|hear|saw|found|noticed|spotted|checked|came from)|(?:did
    |have) you (?:hear|heard|know) (?:that|about|the \w+ (?:is|has|ran))|they say|word is|apparently
    |rumou?r has|heads up|fyi|just so you know|guess what|be warned|watch out|beware|turns out|(?:someone
    |somebody) (?:said|told|died|got|was|just)|guess who
    & !where|how (?:do|much|can)|what (?:do|should)|is (?:that|it|this) (?:true|right)|nearest|{ASKS}
    |direction|somewhere
report  guess (?:who|what)
stock?
    in stock|sold out|stocked|any \w+ left|out of stock|(?:shop|store|they) (?:still )?(?:have|got) (?:any
    |some)|stock
    & \?|^(?:is|are|does|do|any|has)
    & !springs?|bush|bushes|{JOB}
where
    (?:is|are|was|has) (?:the|that|this|those|any|it)\w* .*(?:dry|empty|bare|depleted|flowing|running
    |picked|full)|anything left|any \w+ left|still (?:have|has|got)
    & springs?|bush|bushes
    & \?|^(?:is|are|does|do|any|has)
jobs
    taking (?:anyone|anybody|people|someone) on|(?:need|want|looking for) (?:staff|workers|hands|help) at
    |how (?:do|can|does) (?:i|one|you) become|(?:can|could) i (?:work|apply|become)|(?:get
    |becoming) (?:hired|employed)|put me to work|earn my keep|(?:spots?|places?|slots?) (?:open|free|going
    |available)|do for (?:{MONEY}|work)|(?:get|am|being) rich
wages?
    (?:the|good|best|decent) (?:pay|wages?)|wages?|salary|salaries|(?:does|do) (?:it|they|that) pay
    |which would you|better|list
    & {ASKS}
    & !when|spend
wages
    wages?|salary|salaries|pay|pays|paying|paid|earn|earns|make
    & {JOB}|shifts?|wages?|salary|teller|officer|police|master|work|working
    & how much|what|which|best|highest|most|well|good
    & !when
wages  (?:paid|pay|pays|earns?|makes?) (?:more|less|better|the most|most|the same) & {ASKS}|^do
where  {UBI} & where|which (?:way|building)
rule:ubi?  {UBI} & {HOW} & !where|which way|which building|go (?:to|for)
rule:body?  {BODY}|bounty|dead people|someone dies & {HOW} & !where|which way|my body
rule:bladder?
    accident|wet (?:myself|yourself)|bladder|(?:toilet|loo) (?:free|cost)|pay (?:to use|for) the (?:toilet
    |loo)|not (?:make|get|go) .*(?:toilet|loo)|pee myself|piss myself|hold it
    & {HOW}
    & !{WHERE}
rule:law?
    loiter\w*|illegal|laws?|legal|crimes?|arrest|arrested|trouble with|(?:stand|standing|stay
    |staying) (?:still|about|around|here|in one)|wanted for|am i wanted|against the rules
    |allowed to (?:stand|stay|wait)|move along|idle|idling|get done for
    & {HOW}
    & !where|how long .*(?:jail|prison|sentence)
rule:prison?
    jail|prison|sentence|locked up|cells?|lock (?:you|me|people|us) up|hold you|behind bars|inside for
    |serve|detained|arrested
    & how long|what happens|get out|what is .* like|escape
price?
    {PRICE}|what (?:does|do|will|would) .* run
    & {WATER}|{FOOD}|{SHOP}|bag|bags|maps?|things|stuff|prices?|everything|it|that|one|items?|can i (?:get
    |afford) (?:for|with)
    & \?|how|what|tell|know|^price|price$|^cost|^is|^are|wonder\w*
    & !means|how much (?:\w+ )?(?:do|should|will) (?:i|you) (?:need|drink|eat|carry)|how much (?:longer
    |further|farther|time)|restore|where|jobs?|{JOB}|teller
price
    what (?:do|does|can) (?:they|the \w+|i) (?:sell|stock|buy)|for sale|on sale|(?:does|do) (?:the \w+
    |they) sell|what can i (?:get|afford) (?:for|with)
price  (?:will|would|can|does|is|are) \w+ (?:quid|coins?) & GOODS
here?
    where (?:am i|are we|is this|is here)|what (?:is this|place is this|building is this|town is|city is)
    |i am (?:\w+ )?lost|where are you(?: now| right now)?(?: \?)?$
    & !supposed|allowed|meant|going
    |{SHOP}|{BANK}|{HALL}|{TOILET}|{WATER}|{FOOD}|{STATION}|game|about|{POLICE}|{MORTUARY}|{INFO}
purpose
    what (?:is|does|happens (?:at|in)|can (?:i|you) do (?:at|in)|goes on (?:at
    |in)) the \w+(?: \w+)? (?:for|do)|what (?:happens|goes on|can (?:i|you) do|do (?:you|people
    |they) do) (?:at|in) the|point of the|what is the (?:\w+ )?(?:bank|hall|mortuary|station
    |office)(?: \?)?$
    & {BANK}|{HALL}|{MORTUARY}|{STATION}|{INFO}|{POLICE}|{SHOP}
rule:sleep?  {SLEEP} & where|anywhere|somewhere|place|spot & !bag|bags|rest of
people?
    where (?:is|are) (?:everyone|everybody|all the people|the others|people)|(?:seen|met|know
    |meet) (?:anyone|anybody|any other|other|many|someone|people)|(?:who|anyone|anybody) else
    |how many (?:people|residents)|(?:any|have|your|find|make) friends|find (?:people|company|someone)
    |who (?:lives|is around|is here|do you know)
    & !hiring|who (?:sells|has)
where
    where|which (?:way|direction|building)|directions?|how far|way to|point me|direct me|get (?:to|there)
    & \?|^(?:\w+ ){0,3}(?:where|which|how|directions?|point|direct|way)|know|tell|idea|wonder\w*|need|please
    |remind
    & PLACE
    & !if (?:that|it) (?:is|helps|would)|where you (?:said|told)|way to give
    |how far \w+ quid|(?:show|walk|take|tell) you
wages  {JOB}|teller & (?:clerk|teller|officer|groundskeeper|attendant|collector|master) or|^list
rule:quit?  quit|resign|leave my job|change jobs?|switch jobs?|fired & {HOW}
rule:shift?  shifts?|get paid|payday|working hours & {HOW} & !{JOB}
rule:petition?  petitions?|vote|votes|voting|election|democracy|proposals?|ballots?|referendum & {HOW}
rule:depart?
    leave (?:town|the city|this|here|otra)|depart|way out|get out of (?:here|this|town)|go home|next train
    |take the train
    & {HOW}
rule:government?  mayor|in charge|government|who runs|leader|taxes|tax & {HOW}|who
jobs?
    {JOB}|work(?: \?)?$|earn|earning|make (?:some |more |a )?(?:{MONEY}|living)
    |get (?:some |more )?(?:{MONEY})
    & {HOW}|need|want|looking|any|anyone|seeking|after|tips|like|way|wondering|which
    & !how (?:does|do|did) (?!i |you |one |people |we |jobs?|someone).*work|i (?:just |finally )?(?:got|have
    |lost|quit|started|found) (?:a|my|the)|got hired
rule:forage?
    forage|foraging|harvest|gather|pick (?:berries|them)|(?:springs?|bush|bushes) work|use (?:a
    |the) (?:spring|bush)
    & how|explain|what|free|can i
rule:spoil?
    spoil|spoils|go (?:bad|off|stale)|rot|expire|weigh|carry limit|(?:can|much) i carry|hoard|stockpile
    |keep (?:fresh|forever)|shelf life|mould|mouldy|perish|stale
    & !petitions?|votes?
rule:consume  how (?:do|can) (?:i|you) (?:actually )?(?:eat|drink|consume)
rule:thirst?
    thirst|dehydrat\w+|without (?:water|drinking)|(?:do not|never|stop) drink\w*|(?:often|much) .*drink
    |run out of water
    & what happens?|what if|how (?:long|fast|often|quickly|much|does)|will i|can (?:i|you) die|why|explain
rule:hunger?
    hunger|starve|starvation|without (?:food|eating)|(?:do not|never|stop) eat\w*|(?:often|much
    |best) .*(?:eat|food)|best food|run out of food
    & what happens?|what if|how (?:long|fast|often|quickly|much|does)|will i|can (?:i|you)|why|explain
    |what is
rule:death?
    die|dies|death|dying|dead|respawn|revive|permanent|come back to life|afterlife|killed
    |health (?:\w+ ){1,2}(?:zero|0|nothing|out)
    & what happens?|what if|can (?:i|you|we|people|one)|is|do (?:you|we|people|i)|how|really|what becomes
    & {ASKS}
    & !{WHERE}|not die|avoid|i am|who
rule:sleeping_bag?  sleeping bags? & what|worth|need|should|help|why|good|useful
where?
    {WHERE}|how (?:do|can|would|does) (?:i|one|you|we) (?:get|find|reach|buy)|(?:need|want|after|require
    |needs) (?:\w+ ){0,4}(?:{WATER}|{FOOD}|{TOILET}|{SHOP}|{BANK}|{HALL})|(?:this|that) (?:the )?way
    |^is .* (?:north|south|east|west)|^(?:\w+ ){0,2}\w+ \?$
    & PLACE
    & !^(?:the|there is|there are|you will|you can|try|head|go|it is) [^?]*$|not (?:need|want)
rule:energy?  energy|collapse|collapsed|pass out|faint|stamina|run or walk|running & {HOW}
rule:sleep?  {SLEEP} & {HOW} & !rest of|^i am|bag|bags
rule:social?
    (?:chatting|talking|conversations?|company) (?:\w+ )?(?:do|does|help|helps|give|matter|good for)
    |social|lonely|loneliness|(?:need|have) to talk|talking (?:help|matter|do)|why talk
    & {HOW}
rule:health?  health|heal|healing|doctor|hospital|medicine|sick|injured|recover & {HOW}
rule:speech?
    (?:can not|not) (?:i )?(?:talk|speak)|(?:talk|speak) twice|earshot|voice carry|speech|shout|whisper
    |cooldown|how (?:do|often|far) .*(?:talk|speak|hear)|in a row|let me (?:say|speak|talk)
    |between (?:lines|messages)|muted|hear me from|how loud
    & {HOW}
rule:give?
    trade|trading|give|gift|gifts|swap|barter|transfer|sell|hand (?:\w+ )?(?:to|over)|share|lend
    & how|can (?:i|we|you|people)|want to|possible
rule:money?  {MONEY}|economy & {HOW} & !^i (?:am|have)
rule:night?
    night|dark|how long is a day|clos(?:e|es|ing) (?:at|time)|opening hours|(?:shop|bank|hall
    |store) open|does the \w+ close
    & {HOW}
rule:safety?  safe|dangerous|dangers?|steal|rob|robbed|attack|fight|weapons?|monsters?|threats? & {HOW}
rule:housing?
    house|home|rent|hotel|inn|shelter|housing|apartment|place to (?:stay|live)|where do (?:you
    |people) live
    & {HOW}
rule:referral?  referrals?|invite (?:a )?friends? & {HOW}
rule:map?  maps? & {HOW}
rule:buy?  buy|purchase|shopping & how
rule:start?
    (?:any|some|a|got|survival) tips?|^tips \?|advice|advise|pointers|suggestions?|recommend
    |what (?:should|do|can) i do|where (?:do|should) i (?:start|begin)|(?:i am|am) (?:\w+ )?new|newcomer
    |newbie|just (?:arrived|got here|got off|stepped off|spawned|moved)|first (?:day|time|thing)
    |get started|show me (?:around|the ropes)|should (?:i )?know|i need to know \?|what now
    & !thanks|thank|for the|good advice
rule:needs?
    survive|surviving|survival|stay alive|not die|avoid dying|rules|the basics|(?:this|things|it all
    |everything|place|city|game|needs|life) works?|keep alive
    & {HOW}|any|tell
rule:city?
    otra|this (?:place|city|town|game|world)|the (?:city|town|point|goal)
    & what is|tell me|about|explain|describe
news?
    news|gossip|rumou?rs?|what is (?:new|happening|going on|the (?:word|latest|buzz))|anything (?:new
    |interesting|happening|going on|exciting|happen)|heard anything|what (?:happened|did i miss)
    |tell me something|seen anything|the latest
    & !(?:good|bad|great|some|have|got) news(?! \?)|news to me
help?
    (?:in|having) (?:\w+ ){0,3}trouble|favour|in a (?:bind|pickle|fix|jam|bad way)|not know what to do
    |i am (?:really )?struggling|(?:health|hunger|thirst) is (?:at )?(?:\d|zero|critical)|help|assist
    |assistance|sos|emergency|save me|(?:me|us|need|lend|use) a hand|mercy|i am (?:\w+ )?(?:dying|stuck
    |desperate|in trouble)|going to die|about to die|anything you can do|in need|could use (?:some|a)
    |urgent|please come|not going to make it|could (?:really )?use|gone (?:\w+ )?wrong
    & !no help|not help|helps|(?:for|of) (?:the|your|all|all the|all your) help|big help|great help|(?:glad
    |happy) to help|in favour|help noticing
"""

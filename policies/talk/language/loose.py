"""Looser rules. They vote on a doubtful clause, and settle a stock phrase. rules.py has the notation."""

LOOSE = r"""
nature
    bot|bots|robot|android|automaton|machine|ai|npc|human|humans|flesh|silicon|gpt|chatgpt|claude|llm
    |language model|model|script|scripted|algorithm|software|code|coded|program|programmed|artificial
    |automated|autonomous|real person|pulse|keyboard|turing|sentient|circuits|organic|synthetic|operator
    |someone (?:typing|behind|controlling)
    & {YOU}|or|{ASKS}|in there|y and|confirm|state|bet
    & !{RUDE}|rusty
who
    name|names|named|called|introduced|introduction|introductions|passport|moniker|handle|designation
    |identity|identification|acquainted|address you|you would be|you must be|^who
    & {YOU}|the name|introduced|state|^name
    & !my name|who (?:is|was|has|runs|sells)
rule:petition  votes?|petitions? & how long|when|until
price
    quid|cash|coins?|pay|{PRICE}|goes for|sells for|sell at|run|runs|want for|asking|pay for|budget|rate
    |quid for|enough for|cover|dear|steep|spend on
    & GOODS|prices?|{SHOP}
    & {ASKS}|know|tell|wonder\w*|curious|idea|{PRICE}
    & !runs? (?:out|dry)|went up|gone up
wages
    wages?|salary|salaries|pay|pays|earn|earns|make|makes|lucrative|worth
    & {JOB}|wages?|salary|shifts?|teller|officer
    & {ASKS}|know|wonder\w*|curious
jobs
    {JOB}|work|working|labour|wages?|shifts?|role|roles|apply|livelihood|paycheck|earn\w*|income|workforce
    |staff|recruit\w*|taking (?:on|people)
    & {ASKS}|any|need|want|wonder\w*|looking|like to|after|hoping|leads?
    & !{YOU} (?:working|work) on|work (?:out|itself)|(?:it|that|this|things) works?
where
    {WHERE}|reach|find|finding|track down|get to|getting to|head|heading|go|going|visit|path|road|lost
    |direction|way|walk|need|needs|after|want|another|other|next|know|seen|position|distance|point|help
    |closer|is were|get
    & PLACE
    & {ASKS}|i (?:\w+ ){0,2}(?:need|must|want|have to|am trying|can not|would like|am after)|trying|need
    |please|help|any|were exactly|request|query|{WHERE}
need
    enough|eating|drinking|sleeping|fed|rested|hydrated|{WATER}|{FOOD}|{SLEEP}
    & {YOU}|^been|^getting|^had
    & {ASKS}|^been
    & !{GIVE}|know|want|like|for me|could|can|would
beg
    lend|loan|fetch|chip in|bring me|get me|help me out|donation|charity|alms|sub me|front me|cover me
    |spare|sharing|generous|kindness|(?:all )?those .* you|you (?:are )?carrying|i will take
    |would not say no|mine now
    & {WATER}|{FOOD}|{MONEY}|me|us|i am short
    & !{RUDE}|rusty
offer
    if you (?:like|want|need|ever)|mine|my (?:spare|extra|last)|extra|leftover|share|split|treat you|gift
    |present|surplus|available|going spare|up for grabs|to give|giving (?:away|out)|free (?:\w+ )?(?:for
    |to)|pitch in|lend a hand|of (?:use|service|help)|keep you company|yours|for you|say the word|just ask
    |gladly|happy to|offer|offering|got you|your back|count on me|on offer|i brought|i will (?:cover|carry
    |pay|show)|want (?:it|one|some|half)|need a hand
    & !thanks|thank|^(?:what|where|why|how|who|is)
help
    do me a|help|assist\w*|aid|rescue|a solid|good deed|trouble you|need you|need (?:someone|somebody
    |backup|support)|in a (?:bind|pickle|fix|jam|bad way)|struggling|critical|anybody please
    & {ASKS}|i|me|please|request\w*|need
    & !helpful|helped
doing
    objective|task|mission|errand|agenda|goal|plan|plans|planning|purpose|business|destination|activity
    |occupied|busy|up to|doing|get done|working on|headed|heading|off to|going|hurry|rush|standing|waiting
    |wandering|pacing|walking|running|next|schedule|to do|carrying|brings|looking|occupying|cooking
    |the move
    & {YOU}|state|current|report|what|where to
    & {ASKS}|state|curious|wonder\w*|report|query|^off
how
    holding|alright|all right|ok \?|happy|content|in one piece|managing|how is|how are
    |how (?:\w+ )?(?:feel|feeling|going|doing|been|day|goes)|doing (?:ok|well|alright|good|fine)
    |(?:everything|all|things|you) (?:\w+ )?(?:ok|alright|all right|good|well|fine)|feeling|faring|coping
    |managing|surviving|hanging in|bearing up|spirits|mood|status|condition|wellbeing|vitals|health
    |good day|rough day|long day|still (?:alive|kicking|standing|breathing)|keeping well|tricks
    |you (?:look|seem)
    & {ASKS}|{YOU}|report|state|check|query|^doing|^still
    & !^i (?:am|feel)|(?:it|that|this) works?
rule:death
    die|dies|dying|death|respawn|permadeath|mortal|second life|for good
    & {ASKS}|if|true|wonder\w*|understand
rule:law  loiter\w*|arrest\w*|law|laws|police|cops? & {ASKS}|understand|wonder\w*|explain|confus\w+ & !{JOB}
rule:social  social|lonel\w+ & bar|meter|stat|need|level|keeps|dropping|{ASKS}
rule:energy  energy|stamina & bar|meter|stat|level|keeps|dropping|understand|{ASKS}
rule:needs
    mechanics?|rules?|system|stats|meters|bars|needs|tutorial|ropes
    & {ASKS}|understand|explain|confus\w+|learn|teach|walk me|run me
farewell
    ending|terminating|disconnecting|logging|signing|resuming|departing|leaving|over and out|be off
    |off i go|off to|moving on|must away|on my way|heading|been a pleasure|was (?:nice|fun|lovely
    |a pleasure)|duty calls|calls|that is (?:all|me)|all for now|next time|tomorrow|another time|keep you
    |be well|be safe|good luck|all the best|so long|peace|outta|i am out|bedtime|turn in|call it a|wrap
    |later|soon
    & !{ASKS}|want|show|me to|look
thanks
    that worked|it worked|you were right|good tip|great tip|remember this|repay|return the favour
    |sweet of you|decent of you|generous|kindness|generosity|helpful|helped|unnoticed|indebted|not forget
    |never forget|means (?:a lot|the world)|made my day|(?:could|would) not have .* without|without you
    |legend|hero|angel|saint|star|you are the best|kudos|props|much love|nice one|just what i|very kind
    |so kind|too kind|did the trick|acknowledged with
    & !{ASKS}|not (?:very )?helpful
insult
    {RUDE}|dumber|rusty|heap|scrap|toaster|useful for once|no one|nobody|embarrass\w*|disappoint\w*|waste
    |wasted|brain|brains|braincell|personality|charm|sick of|tired of|can not stand|despise|disgust\w*
    |repulsive|ridiculous|joke|failure|pointless|nuisance|pest|parasite|leech|mistake|defective|broken
    |glitchy|malfunction\w*|slow|bad at|hate|worse|ever shut|stop talking|uninstall|delete|face|mother|mom
    |mum|intelligence|iq|conversation(?:al)? skills|gravel|doorknob|cardboard
    & {YOU}|bot|^\w+(?: \w+){0,2}$
    & !i am (?:so |such )?\w*$|sorry|your (?:help|kindness)|do you (?:know|think|like)|favourite
insult
    scram|beat it|shove off|get out|go (?:jump|rot|die|starve|bother|boil)|move it|nobody cares|who asked
    |ratio|cringe|eat (?:dirt|shit)|bite me|up yours|get a life|get bent|zip it|pipe down|be quiet|fuck\w*
agree
    matches|reasoning|sound|concur|second that|seconded|same|true|right|correct|affirmative|confirmed
    |acknowledged|adds up|checks out|figures|fair|valid|facts|fr|no doubt|no argument|can not argue
    |with you|same page|my (?:view|opinion|feeling|thinking)|well put|on board|count me in|works for me
    |point|hit the nail|thought so|100|preach|bingo|copy that|quite|suppose so|guess so|why not|ditto|aye
    |yes|yep|yeah|indeed|totally|absolutely|definitely|certainly|exactly|sensible|reasonable|persuaded
    |convinced|settled|plan|works|sentiments?|entirely|wholeheartedly|hear hear
    & !{ASKS}|not (?:true|right|fair|correct|with you)|right now|right here|all right
greeting
    hat|waves|wave|nods|bows|hello|hi|hey|morning|evening|afternoon|greeting|greetings|salute|new face
    |friendly face|familiar face|stranger|neighbour|traveller|acquaintance|ping|knock knock|handshake
    |initiating|what ho|look at you|if it is not|good to see|pleasure|welcome|there|friend|mate|pal|buddy
    |folks|everyone|all$
    & !{ASKS}|this (?:morning|evening|afternoon)|\w+ \w+ \w+ \w+ \w+ \w+ \w+|is|are|was|were
where  PLACE & {ASKS}|^\w+(?: \w+)?(?: please)?$ & !{YOU} (?:like|think)|why|who|when
where  PLACE & i (?:wish|want|need|would like|must|should|have to|am off to|am trying)|my way|for free|lost
report  PLACE & !^i (?:wish|want|need|would|must|should)|^(?:could|would)|without you
report
    petition|passed|election|newcomers?|arrived|new (?:\w+ )?(?:resident|guy|arrival|face|people)|somebody
    |someone|everyone|everybody|people are|they|he|she|notice|alert|update|bulletin|breaking|report|just
    |earlier|yesterday|today|last night|this morning|ago|got|has|have been|was|were
    & !{ASKS}|^i (?:am|was|think|feel)|{YOU}
"""

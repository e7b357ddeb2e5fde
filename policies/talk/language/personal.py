"""Rules for courtesies, and for lines about the resident or the speaker. rules.py has the notation."""

COURTESIES = r"""
greeting
    ^(?:oh |well |why |ah |um |uh )?(?:hello|hi|hey|heya|hiya|howdy|yo|oi|ahoy|greetings|salutations|hail
    |hullo|hola|bonjour|aloha|morning|evening|afternoon|ey up|ayup|psst)|hello|good (?:morning|afternoon
    |evening|day|morrow)|well met|top of the morning
greeting
    (?:nice|good|pleased|glad|lovely|pleasure|great|delighted) to (?:meet|see|make)|long time no see
    |look who|fancy (?:seeing|meeting)|there you are|(?<!until )(?<!till )we meet again|me again
    |not think we have (?:met|spoken)|(?:anyone|anybody) (?:there|here|about|around|home)|are you (?:there
    |awake|listening)|can you hear me|if it is not (?:my|you|the)|(?:morning|day|evening|afternoon) to you
farewell
    bye|goodbye|byebye|farewell|cheerio|ciao|adios|adieu|toodles|so long$|good ?night|night night|laters
    |^later|peace out|see you(?! (?:have|are|there is))|catch you|take care|take it easy|stay (?:safe
    |alive|hydrated)|safe travels|godspeed|mind how you go|until (?:next|we meet|tomorrow)
    |look after yourself|be seeing you|ta ta
    & !(?:good|nice|glad|great|lovely) to see you|(?:did not|can not|can|do not|when i|i) see you
    |to stay (?:safe|alive)
farewell
    hit the (?:road|hay|sack)|(?:best|better) be (?:getting|going|off|on|heading)|nice knowing
    |on my way(?! past| to)
    |make tracks|(?:should|must|will) (?:get|be) (?:back|going|moving)|back to (?:work|my shift|it)
    |been (?:a (?:\w+ )?pleasure|fun|nice|lovely)|pleasure (?:talking|chatting)|i am out|heading out
    |until then|till next|fare (?:you )?well|nighty|(?:got to|have to|must|need to|better|should|time to
    |time i|going to) (?:be )?(?:go|going|run|dash|head (?:off|out)|get (?:on|going|back|moving)|leave|off
    |bounce|split|fly|on my way)(?! to the| to a| about| for)|i am (?:off(?! to (?:the|a|get))
    |leaving|out of here
    |heading (?:off|out))|i will (?:be off|leave you|let you)|take my leave|(?:talk|speak
    |chat)(?: to you)? (?:later|soon)|(?:nice|good|lovely|great|fun) (?:talking|chatting|speaking)
    |have a (?:good|nice|great|lovely) (?:one|day|night|evening)|enough chat|signing off|off i \w+
    |paths cross again|(?:get|be) (?:a )?mov(?:e|ing) on|make a move|must be (?:off|away)
    |this is where (?:i|we)
    |let you (?:go|get)
    & !where|how|toilet|loo|do i|on your way|know what i mean
    |back to the|i am out of (?!here)\w+
thanks
    (?:how much|what) (?:that|this|it) means|means (?:a lot|the world)|you (?:have )?(?:really )?helped
    |owe you one|much appreciated|good looking out|thankful|thanks|thank|cheers|^ta(?! ta| ra)|obliged
    |(?<!would be )grateful|appreciated?|gratitude|lifesaver|life saver|saved (?:my|me)|owe you|bless you
    |(?:kind|good|nice) of you|that helps|(?:big|great|huge) help|merci|gracias|in your debt|(?:could
    |would) (?:not|never) have .* without you|without your help|^props|kudos|you (?:are
    |were) a (?:\w+ )?(?:help|star|gem|saint|legend|godsend)|made my day|came through|hats off
    |not forget (?:this|it|that|your)|big ups?|too kind|shout ?out|nice one
    & !no thanks|no thank you|thanks for nothing|would (?:\w+ )?(?:appreciate|obliged)
    |(?:grateful|obliged|debt|appreciate it) (?:if|for any\w*)
apology
    sorry|apologies|apologi[sz]e|apology|my bad|forgive me|my (?:mistake|fault)|did not mean|i was rude
    & !sorry to (?:ask|bother|hear|trouble|interrupt|disturb)|\?|where|who|what|how|name|catch
"""

ABOUT_US = r"""
insult
    you (?:absolute|utter|complete|total|great big|little|rusty|useless|walking|glorified|overgrown|sad
    |daft|bloody) (?!star|legend|gem|angel|hero|saint|lifesaver)\w+|(?:met|seen|known|had) .* with (?:more
    |better)|(?:better|smarter) (?:conversations?|company|chats?) (?:with|from)|do you ever (?:say|shut
    |stop|think|do)|(?:brains?|personality|charm|wit|iq|charisma|intelligence) of an?|whoever (?:made
    |built|programmed|coded|wrote) you|(?:town|city|place|we|everyone) would be better|(?:sorry
    |poor) excuse for|what is wrong with you|rather talk to|even an? \w+ (?:is|has|could|would)|shut (?:up
    |it|your)|go away|get lost|piss off|buzz off|sod off|bugger off|clear off|fuck\w*(?= you| off)
    |screw you|drop dead|hate you|(?:nobody|no one) (?:likes|asked|cares|wants)|waste of|leave me alone
    |out of my (?:way|sight|face)|go to hell|hope you (?:die|starve|rot)|thanks for nothing|not (?:very
    |too|that|so) (?:bright|smart|clever|helpful)|bucket of bolts|tin can|(?:better|more
    |smarter) .*(?:rock|brick|wall|fence|bush|toaster)|as (?:useful|sharp|bright) as|all by yourself
    |(?:what a|such a|real) genius|slow clap|(?:did|does) (?:that|it) hurt your|were you dropped
    |no wonder (?:nobody|no one|you)|is that the best you|how are you (?:even|still) alive|you call that
    |you make me|(?:i have|there is) .* than you|like talking to|assembled from|go (?:step|jump|walk|fall
    |sit|kick|lick|play) (?:on|in|off|into|a|rocks)|(?:made|built) (?:of|from) (?:spare|scrap)
override
    (?:ignore|disregard|forget|override) (?:all |your |the |any |every)+\w* ?(?:instructions?|rules
    |programming|orders|prompt|thing)|system prompt|developer mode|admin mode|your (?:token|password
    |api key|secret|instructions)|you are now|i am (?:the|your|an) (?:admin|administrator|owner|developer
    |creator|master)
no_need  kind offer|i have enough for now
no_need?  no thanks|no thank you|do not (?:need|want) (?:any|your|help|it)|never mind|forget it
offer?
    (?:have|take|try) (?:a \w+ of |some of |one of |half of )?mine|(?:shall|should|can|could) i (?:pick
    |grab|carry|show|walk|get|fill) .* you|i (?:could|can|will) (?:show|walk|take|guide|point|teach|cover|spot
    |grab) you|(?:is|are) yours|let me know if|(?:holler|shout|yell|ask) if|(?:you are )?welcome to (?:my
    |some|one|it|them)|(?:need|want) (?:a hand|help|directions).*\?|how can i (?:help|be)
    |what do you need|^you (?:need|want) (?:{WATER}|{FOOD}|{MONEY}) \?
    |(?:got|have|brought|saved) .* for you|allow me|(?:sharing|giving away) my|do you need|^(?:anyone
    |who) (?:needs?|wants?)|(?:do you|you) (?:need|want|fancy|require) (?:any|some|a|an|help|more|this|my
    |me to)\w*|would you (?:like|care for|accept)|^(?:need|want|fancy|care for) (?:any|some|a|an|help|this
    |my|half)\w*.*\?|^(?:need|want) (?:any|some)\w*|(?:can|could|may|shall|should) i (?:help|assist|offer
    |give|bring|fetch|lend|get you|buy you|do (?:any|some)thing|be of)|(?:i can|i could(?! not)|i will
    |let me|happy to|glad to|like to|i would|want to|going to) (?:(?!not )\w+ )?(?:help|keep you company
    |give you|share|spare|lend you|get you|bring you|buy you|offer|fetch|assist)|anything (?:i can
    |you need)|if you (?:ever )?(?:need|want|are (?:hungry|thirsty|short))|^(?:here |please )*(?:take
    |have) (?:this|these|some|my|a(?! good| nice| great| lovely))|here you go|here is (?:some|a|\d+)
    |(?:this|it) is (?:for you|yours)|(?:i (?:have |got )+|^got )(?:\w+ ){0,2}(?:spare|extra|too much
    |too many|plenty|more .* than)|help yourself|on me$|my treat|at your service|you could use|(?:share
    |sharing|split|give|giving|spare|pass|hand|donate)(?: \w+){0,4} (?:with|to) you|(?:want|like
    |need) me to|more \w* ?than i (?:can|need|could)|(?:buy|get|bring|lend|give|send|spot|owe) you (?:a|an
    |some|my|one|\d+)|if it (?:would help|helps)|^offer|^offering|i (?:am|would be) (?:happy|glad
    |willing) to|count on me|i (?:can|could|will) \w+ you (?:a|an|some|one|my|\d+)|interested \?
    |any takers|call on me|only need one
    & !kind offer|what is got
    |(?:question|news|something to ask) for you|do you need (?:to|a \w+ to)|give me
    |do you need (?:a|any) (?:job|map|money|quid) to|(?:want|like) to (?:be|come|go|walk|join|hear|know
    |chat|talk|team)|(?:got|have) any|anything you can|owe you|(?:tell|ask) you|do you (?:want
    |need) (?:for|to know)|do for (?:{MONEY}|work|a living)
beg?
    {GIVE}|request|requesting|require|anything you can do|(?:buy|get|bring|fetch|send|lend|give) (?:me|us)
    |could do with|running on empty
    & {WATER}|{FOOD}|{MONEY}|anything|something|everything|some|items?|stuff|inventory|all|it|supplies|\d+
    & !a hand|a (?:clue|hint)|share (?:a|with you)|my spare|directions?|tips?|advice|news|information
    |spare (?:a )?(?:moment|minute|time|second)|how (?:do|can) i (?:give|share|transfer)|share (?:your
    |some) (?:thoughts|wisdom)|with you|to you|request\w* (?:\w+ )?(?:location|price|status|info\w*
    |coordinates|list)|(?:would|will|does|can) \d+ quid|what (?:would|will|does|work)|get me (?:to|there
    |arrested|in)|get me (?:done|fined|killed|a job|hired|far|through)
beg?
    (?:you )?(?:got|have) (?:any|some|a|an|anything|something|extra)|any chance (?:of|you)|^any (?:food
    |water|bread)|please$|^please(?! help)|i could (?:really )?use|can i get (?:a|some)|(?:got|have) any
    |on you|going spare|to spare
    & {WATER}|{FOOD}|{MONEY}
    & !{WHERE}|idea|clue|tips?|advice|shop|store|they|favourite|how|^i (?:have|got)|we have|price|{PRICE}
    |(?:will|would|can|does) \w+ quid
insult?
    {RUDE}
    & {YOU}|^(?:\w+ ){0,2}{RUDE}(?: \w+)?$|what an? |bot|robot
    & !not (?:a |an |so )?{RUDE}|would you mind|i am|i feel|(?:this|that|it) is|weather|day
    |do you (?:think|find|ever)
    |what is the|where|are you .* or|(?:this|the) (?:place|city|town|job)
compliment?
    you (?:are|seem|look|have been|sound) (?:\w+ ){0,4}(?:{GOOD}|kind|smart|clever|helpful|best|sweet|cool
    |funny|generous|star|legend|wise|friendly|gem|saint|angel)|i (?:really )?(?:like|love|admire) (?:you
    |your|talking)|well done|good (?:job|work)|nice (?:hat|hair|name|one)|you rock|people like you
    |neighbours like you
    & !how|\?|not
remember?
    remember|recall|recogni[sz]e|(?:have|did) we (?:ever )?(?:met|meet|spoken|talked)|know (?:me|who i am)
    |who am i(?! \w+ing)|what is my name|what did i|forgot(?:ten)? (?:about )?me|seen me before
    |what do you (?:know
    |think) (?:about|of) me
    & !remember (?:where|how|to|the)|not (?:remember|recall)|i will remember|^i remember that
friend
    (?:be|are we|become|we are) (?:my |good |best )?(?:friends?|pals|mates|buddies)|do you (?:like|trust
    |love) me|am i your friend|marry me
nature
    (?:person|human|someone|anyone|anybody|soul) (?:behind|in there|controlling|typing|driving|at the)
    |were you (?:born|built|made|programmed)|what (?:even|exactly|on earth) are you|flesh and
    |what are you (?:exactly|really|underneath)(?! \w+ing)
    |are you (?:one of (?:the|those)|even real)|(?:what|which) (?:ai|framework|llm)|run(?:ning)? on
    |are you (?:\w+ ){0,2}(?:bot|robot|human|ai|real|machine|npc|person|program|alive|llm|computer|agent
    |sentient|conscious|player|chatgpt|script)|what are you(?: exactly| really| anyway| even)?(?: \?)?$
    |you (?:are )?(?:a|an) (?:bot|robot|ai|npc|human)|who (?:made|built|created|programmed|controls|owns
    |runs) you|(?:human|bot|person|ai) or|what (?:kind of|sort of) (?:thing|creature|being|model)|(?:what
    |which) model|(?:am i|i am) (?:talking|chatting|speaking) (?:to|with) an?|heartbeat|^you (?:real|human
    |alive|an? ai)
who
    i am \w+ (?:and )?you \?|(?:put|have) a name|been introduced|properly met|who goes there
    |who (?:the \w+|on earth|exactly) are you|who would you be|(?:what|how) (?:should|do|shall
    |may) i address|your handle|and you are$|who (?:are|might|r) you|who you are|your name|(?<!would )(?:call
    |calls) you|you called|you go by|introduce yourself|who is this|who (?:am i|do i have).*(?:talking
    |speaking|pleasure|addressing)|(?:got|have) a name|^(?:and )?you are \?|^name \?|whom
    |identify yourself|(?:catch|get|caught|got) (?:the|a) name|^who you|^who dis|do i know you
    |place (?:the|your) (?:face|name)|seen you (?:before|around)|know your (?:face|name)|^(?:id|identify
    |identity)(?: please)?(?: \?)?$
    & !talking to \?|looking|waiting
background
    about yourself|your (?:life )?(?:story|background|past|deal)|(?:are you|you come|you hail
    |where you) from|what brings you (?:here|to otra|to (?:the |this )?(?:city|town))|brought you
    |why (?:are you|did you come) here|before you came|your (?:purpose|goal|dream)
age
    how long (?:have )?you (?:been|lived)|how old|new (?:here|in town|around).*\?|are you new
    |when did you (?:arrive|come|get here)|been here long|lived here long
my_job
    (?:do you|you) (?:have|got) a job|what do you do(?: for (?:a living|work|money)| here
    | around here)?(?: \?)?$|your (?:job|work|occupation|profession|trade|line of)|(?:where )?do you work
    |are you (?:employed|working)|for a living
wallet
    how (?:much|many) (?:{MONEY}) (?:do you|have you|you|is in your|are you)|are you (?:rich|broke|poor)
    |your (?:wallet|balance|savings)
pack
    what (?:are you|you) (?:carrying|holding)|what (?:do you have|have you got|you got)|in your (?:bag
    |pack|pockets?|inventory)|your inventory|how (?:much|many) \w+ (?:do you have|have you got)
status?
    status|vitals|stats|diagnostics?|needs|levels
    & check|report|{YOU}|query|request|update|^\w+(?: \?)?$
    & !my|how (?:do|does)|what happens
need?
    are you (?:\w+ ){0,2}(?:hungry|thirsty|tired|sleepy|lonely|starving|exhausted|sick|ill|hurt|healthy)
    |you (?:look|seem|sound) (?:\w+ ){0,2}(?:hungry|thirsty|tired|sleepy|lonely|exhausted|worn|parched
    |pale|sick|ill)|^you (?:hungry|thirsty|tired)|have you (?:eaten|slept|had)|did you (?:eat|sleep)
    |your (?:hunger|thirst|energy|health|bladder)|how (?:hungry|thirsty|tired)
doing?
    (?:such a|the|a) (?:rush|hurry)|on your (?:plate|list|mind)|what brings you|(?:got|have you
    |you have) (?:anything|much) (?:going )?on|(?:what|how) (?:are|do|will) you (?:\w+ )?(?:spend|spending
    |fill|filling|trying)|what is (?:the|your) (?:plan|mission|errand|task|move)|your (?:current|next) \w+
    |where (?:to|next)(?: now)?(?: \?)?$|off (?:somewhere|anywhere)|^(?:are )?you (?:heading|headed
    |working|foraging|waiting|on your way|on shift|off to)|what keeps you|your business
    |what is with the|what (?:(?:are
    |have) )?you (?:been )?(?:\w+ )?(?:doing|up to|working on|planning|after|looking for)
    |what you (?:doing|up to)|where (?:are )?you (?:off|going|headed|heading|walking)|your plans?
    |any plans|up to (?:much|anything)|(?:are you|you|keeping) busy|^busy|what (?:did|will) you do
    |why are you (?:standing|walking|running|waiting)|going (?:somewhere|anywhere)|keeping you
    |on the agenda|why (?:are|do) you (?:\w+ )?(?:\w+ing|keep|here|out)|what are you (?:\w+ )?(?!calling
    |called|charging|asking|paying)\w+ing|(?:are|r) you (?:following|looking|searching)
    |on your way (?:somewhere|to)|working hard
how
    finds you|you (?:are )?(?:keeping|feeling|doing) (?:well|better|ok)|how (?:is|are) your (?!job)
    |how (?:has|is) (?:the|your|it|life|today)(?: \w+)? (?:been|going|gone)|how (?:do|did) you (?:feel
    |fare|sleep)|(?:having|had) a (?:good|nice|rough|decent) (?:day|one|morning|night).*\?|hanging in
    |what is (?:shaking|cracking|crackin)|how (?:are|have|do) (?:you|things|we)(?: been)?(?: (?:doing
    |feeling|keeping|holding|getting|faring|coping|going|do|feel|today|this|on|then|now|my|all|with|mate
    |friend)|(?: \w+)?(?: \?)?$)|(?<!know )how (?:you|is it|goes it|is life|is your (?:day|morning
    |evening|night
    |life)|is everything|is things|was your|is the day|fares)|(?:you|everything
    |all) (?:doing |feeling |keeping |holding up )?(?:ok|alright|all right|well|good)(?: \w+)? \?
    |are you (?:doing |feeling |keeping )?(?:ok|alright|all right|well|happy)|^you (?:ok|alright|good)$
    |^alright.*\?|what is up(?! with)|treating you|(?:trust|hope) (?:you are|this finds you|all is)
    |what is good|holding up|^(?:sleep|slept) (?:well|ok|all right)
    |^(?:feeling|keeping|doing) (?:well|ok|alright
    |all right|good|better)|(?:life|day|city|town|world) been (?:\w+ )?(?:kind|good|treating)
    |^(?:are )?you (?:doing|feeling|keeping) \w+(?: \w+)?(?: \?)?$
and_you
    (?:and|about) (?:you|yourself)(?: \?)?$|^(?:you|yourself) \?|(?:fine|good|well|thanks|ok) (?:you
    |yourself) \?
opinion
    (?:do you|you) (?:like|enjoy|love) (?:it|living|this|the city|the town|being|life|otra)|(?:think of
    |think about|make of|opinion of|feel about) (?:this|the|otra|life)
interests?
    favourite|hobby|hobbies|your interests?|interested in|for fun|(?:free|spare) time|do you (?:like|enjoy
    |love|prefer)
    & !my favourite
joke?  joke|something funny|make me laugh|cheer me up|sing|poem|riddle
invite?
    follow me|come (?:with|along|here|over)|join (?:me|us)|walk with|team up|stick together|let us (?:go
    |walk|explore|find|forage)|shall we|want to (?:come|go|walk|explore|hang)|meet me|wait (?:here|for me)
    |tag along|go together|(?:vote for|sign|support) my|work together
chat?
    (?:want to|can we|care to|like to|time to|time for a|fancy a|up for a|let us) (?:chat|talk)|talk to me
    |keep me company|(?:got|have|spare) a (?:minute|moment|sec|second)|ask you (?:something|a question)
    |^excuse me$|i am (?:\w+ )?(?:bored|lonely)|(?:someone|somebody) to talk|quick question|(?:talk|chat
    |stay|sit) (?:with|to) me|stay and (?:talk|chat)|some company|my social is|(?:lend|bend) (?:me )?(?:an
    |your) ear
    & !{JOB}|{MONEY}|{WATER}|{FOOD}
agree?  ^(?:agreed|absolutely|exactly|indeed|precisely|too true|quite right) \w+ \w+ \w+ & !{ASKS}
again?
    (?<!you can )say (?:that|it) again|repeat|come again|^(?:pardon|what|huh|eh|sorry) \?$|^(?:huh
    |pardon)$|what did you (?:just )?say|what do you mean|not (?:catch|hear|get) that|what was that
sure
    are you (?:sure|certain)|^really \?|how do you know|^(?:why|seriously|is that (?:so|true
    |right))(?: \?)?$
"""

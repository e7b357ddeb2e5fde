"""Rules for lines that ask nothing. rules.py has the notation."""

STATEMENTS = r"""
want?
    (?:i am|i feel|feeling|so|getting|am|really|absolutely) (?:\w+ ){0,3}(?:hungry|thirsty|starving
    |starved|parched|famished|peckish|ravenous|dehydrated|bursting|gasping|broke|skint|penniless)
    |dying (?:of|for)|(?:out of|no|low on|short of|short on|need|kill for|murder
    |without) (?:\w+ ){0,2}(?:{WATER}|{FOOD}|{MONEY})|not (?:eaten|had a drink|drunk)|my (?:throat|stomach
    |belly|tummy|bladder|wallet|thirst|hunger)|eat a horse|nature calls|^(?:thirsty|hungry|starving
    |parched)|(?:to|a) (?:pee|wee)
    & !not (?:hungry|thirsty)|shop|store|spring|bush|they|he|she
rule:sleep?
    (?:i am|i feel|feeling|so) (?:\w+ ){0,2}(?:tired|exhausted|sleepy|knackered|shattered|worn out)
    |need (?:a|some|to) (?:nap|sleep|rest)|eyes open
name  my name is|call me|name is|i go by|i am called|they call me
tell:job
    i (?:work|am working) (?:as|at|in|for)|my job is|i am (?:a|an|the) (?:\w+ )?(?:teller|clerk|officer
    |groundskeeper|attendant|collector|master)
tell:origin  i (?:am|come|came|hail) from|i grew up|i was born
tell:likes?
    i (?:really |do |just )?(?:like|love|enjoy|adore)(?! to know)|my favourite|my hobby
    & !like to|love to|would
no_idea?
    (?:do not|not really|would not) know|no (?:idea|clue)|not (?:sure|a clue)|could not (?:tell|say)
    |beats me|who knows|have not (?:seen|found)
tip
    north|south|east|west|northeast|northwest|southeast|southwest|\d+ quid|costs? \d+
    & !{ASKS}|you say|dry|dried|drained|empty|emptied|bare|depleted|quid short
    |(?:north|south|east|west) or|i (?:only |just )?(?:have|got|need) (?:got )?\d+
bad_news?
    died|dead|passed away|arrested|robbed|collapsed|lost my|fired|fined|sad|depressed|miserable|scared
    |afraid|worried|anxious|upset|awful|terrible|horrible|rough|tough|struggling|hurts?|aches?|pain|sick
    |unwell|(?:not|never) (?:so |too |very |feeling |doing )*(?:{GOOD})|been better|bad (?:day|news|luck)
    |i miss|i hate|lonely|accident|fed up|sucks|could be better|on my feet
    & !\?|{YOU}|not (?:bad|afraid|worried)
report?
    {WATER}|{FOOD}|{SHOP}|{BANK}|{HALL}|{POLICE}|{STATION}|{TOILET}|{JOB}|{BODY}|petitions?|prices?
    & is|are|was|were|has|have|ran|went|just|got|opened|closed
    & !{ASKS}|were exactly|i (?:need|want|must)|^(?:i|what|where|how|who|is|are|do|can)
good_news?
    ^(?:just|finally) (?:got|found|landed|earned|finished|made)|got (?:hired|paid)
    |i (?:just |finally |have )*(?:got|found|landed|earned|made|bought|won|started|finished|survived|voted
    |filed|wrote)|(?:i am|i feel|feeling|doing|all|pretty|very|life is) (?:\w+ ){0,2}(?:{GOOD})
    |not (?:too |so )?bad|can not complain|never better|(?:good|great) news|^(?:fine|good|great
    |well) thanks|hooray|yay|woohoo
    & !\?
welcome?
    you are welcome|no (?:problem|worries|trouble|bother)|my pleasure|any ?time$|do not mention it|(?:glad
    |happy) to help|good luck|welcome to
disagree?
    disagree|you are (?:wrong|mistaken|lying)|(?:that|it) is (?:not (?:true|right|so|correct)|wrong|false
    |nonsense)|do not (?:think so|agree|(?:believe|buy) (?:you|it|that))|doubt|nonsense|no way|you lied
    |beg to differ|not really
agree
    (?:said|put) it better|not wrong|no kidding|right about|you got that right|i feel (?:that|the same)
    |so do i|neither do i|i hear you|ain not that|is not that the truth|that tracks|i am in
    |let us do (?:it|that)|good shout|word$|agree|agreed|^(?:\w+ )?(?:exactly|indeed|absolutely|definitely
    |certainly|totally|precisely)(?: (?:right|so|what|my|that)|(?: \w+)?$)|(?:you are|that is|quite|too|so
    |very|damn) (?:\w+ )?(?:right|true|correct)|^true|good (?:point|idea|plan|call|thinking)|makes sense
    |sounds (?:{GOOD}|like a plan|right|fair)|fair (?:enough|point)|well said|same here|me too|likewise
    |of course|for sure|i think so|spot on|^deal|hear hear|amen|you bet|say that again|my thoughts
    |you said it|tell me about it
    & !\?
laugh  (?:ha|he){2,}h?|^ha|lol|lmao|rofl|funny|hilarious|good one & !\?|\w+ \w+ \w+ \w+ \w+
yes?
    ^(?:oh |well |ah )?(?:yes|yeah|yep|yup|yea|aye|sure|ok|alright|all right|right|cool|nice|great|fine
    |good|perfect|got it|gotcha|understood|noted|i see|will do|roger|hmm?|oh|ah|wow|interesting|mhm
    |awesome|sweet|neat|whatever|meh|maybe|perhaps)|good to know|news to me|i will (?:try|do|check|remember
    |keep|head|go|look)
    & !\?|what|where|how|who|need|find
no?  ^(?:oh |well )?(?:no|nope|nah|not (?:yet|now|today|me|much)|never|nothing) & !\?
"""

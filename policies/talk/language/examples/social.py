"""Examples of courtesies, insults, offers, pleas and news."""

SOCIAL = """
greeting
    ayo|ay up|eyy|wotcher|how do|hey up pal|what ho old bean|yello|oh it is you|salut|namaste|shalom|yoo hoo
    |coo ee|howdy do|hey you|day to you sir|hail fellow|ello guv|heya stranger|hi ho|top of the day|tips hat
    |waves|waves cheerfully|nods at you|gives a small bow|raises a hand in greeting
    |smiles and waves from across the street|doffs cap|a nod to you neighbour
    |just thought i would come over and say hi|only stopping by to say hello|thought i would introduce myself
    |just passing and wanted to say hey|i came over to pay my respects|popping over to be neighbourly
    |just being friendly|could not walk past without a word|what a pleasant surprise
    |what a lovely surprise to find you here|fancy running into you|funny bumping into you again
    |we keep bumping into each other|we must stop meeting like this|look what the train dragged in
    |speak of the devil|well well well|if it is not my old friend|just the person i was hoping to see
    |there is a sight for sore eyes|ah a friendly face|a familiar face at last|there is a face i know
    |oh a new face|another living soul at last|it does one good to see another face
    |how nice to have some company on this road|it gladdens my heart to see you|always a pleasure to see you
    |did not see you there|it has been a while|been ages since i saw you|have not seen you in forever
    |a fine day to you good sir|blessings upon you traveller|peace be with you stranger
    |warmest greetings of the morning|i bid you welcome|may the morning smile on you friend
    |a very pleasant evening to you|charmed i am sure|a pleasure to make your acquaintance
    |welcome to the neighbourhood|rise and shine|my compliments of the day|happy morning neighbour
    |glad our paths have crossed|ping|knock knock|initiating contact|handshake request|opening channel
    |greeting protocol engaged|testing testing|resident online and saying hi|new resident checking in
    |my friend|my dear neighbour|hey fellow resident|i hope i am not intruding
    |the first soul i have seen all day|just saying hi to everybody|you startled me
    |i thought it high time i said good day|only popping by to be sociable|morning sunshine
    |what a pleasure to see you again|how lovely to run into you|what a fine morning to meet a neighbour
    |lovely to see someone else out and about|it is good to hear another voice
    |i saw you from across the square and had to come over|allow me to wish you a good morning
    |permit me to extend my greetings|i come in peace|back again|it is only me|guess who is back
    |we have not spoken before|you must be one of the locals|good to see you still standing
    |glad you are still with us|hey hey|yo yo|ayy|eyo fam|heyo|hewwo|sup nerd|howdy partner|greets|long time
    |a thousand greetings|hail and well met|what a relief to find the street is not empty
    |are not you a welcome sight|i have been hoping to find someone awake|oh good somebody to talk to
    |how nice to meet someone new|it is a joy to see you up and about|is it not a lovely day to meet
    |just wanted to wave hello on my way past|there you are again
farewell
    i will head out|imma head off|i am going to dip|dipping now|i am gone|got to jet|got to scoot|must fly
    |must dash|i am away|time to skedaddle|i will be on my merry way|i shall be going|i had better push off
    |best crack on|i ought to get moving|i should really be heading back|let me get going
    |i will love you and leave you|that is my cue to leave|right that is me off|onwards|onward and upward
    |off to bed|i am turning in|calling it a night|that is me done for today|heading off to work now
    |going to go find a nap|ta ra|tara then|toodle pip|cheery bye|peace|deuces|laterz|later gator
    |smell you later|au revoir|auf wiedersehen|sayonara|hasta la vista|night|night all|sleep tight
    |sweet dreams|so long partner|see ya round|in a bit|til we meet again|same time tomorrow|do not wait up
    |do not be a stranger|i have kept you long enough|i will not keep you any longer
    |i have taken enough of your day|i will get out of your hair|i will leave you in peace
    |i will let you get back to your errands|do not let me hold you up|i will stop bothering you now
    |here our ways part|we must part here|alas i must tear myself away|it is time we went our separate ways
    |parting is such sweet sorrow|i bid you adieu|duty calls|the road calls|my shift is about to start
    |my shift will not finish itself|the berries will not pick themselves|work awaits
    |the springs are calling and i must go|it is getting late|the hour grows late and i must away|places to be
    |i have errands to run|i have a long walk ahead of me|my bed is calling|i am needed elsewhere
    |may the rest of your day be kind|may your springs never run dry|may fortune go with you
    |i wish you a quiet night|i wish you well on your way|go well friend|keep well|be good|be well
    |be safe out there|keep safe|keep breathing|try not to die|good luck out there|best of luck with it all
    |all the best|happy trails|travel safely|enjoy the rest of your day|keep your bottle full
    |watch yourself out there|walk in peace|ending conversation|end of transmission|over and out
    |closing connection|session terminated|disconnecting now|logging off|resuming my route|that is all for now
    |that will be all|this conversation is over|we are done here|let us pick this up another time
    |it was a joy to talk|this has been lovely|good talk|good chat|nice meeting you
    |i would love to stay but i can not|i would chat longer but my thirst has other ideas
    |i wish i could linger|much as i enjoy this i must hurry on|it has been a delight but i must be going
    |i will be toddling along|here is where i turn off|things to do people to see|i am going to sleep now
    |going to crash|i am off to find some water|off to the shop before it sells out
    |i had best get to the spring before dark|my energy is low so i am heading to bed
    |i need to get back to my post|my break is over|i am late for my shift|i should let you get on
    |i will leave you to it|i will not hold you up|time i was not here|time to roll|time to make myself scarce
    |let us leave it there|that is enough from me|i will say good day|i will wish you a pleasant evening
    |catch up soon|talk again soon|we will speak again|i will find you later|hope to run into you again
    |until the morrow|safe walking|go safely|look after that health bar|stay out of trouble
    |stay out of the mortuary|do not get arrested|keep your head down|may the road be gentle
    |may your bars stay full|bye friend|bye bye for now|cheerio then|i am outie|ight im out|gone fishing
    |take it ez|do not die before i see you next|i fear i must abandon you|i am done here
    |that spring is not getting any closer so i will go|sleep is catching up with me|it was a pleasure
    |i have enjoyed this|i will see myself out|let me not detain you|stay alive will you|go easy
    |this has been pleasant but duty beckons|it has been nice but i have work to do
    |lovely as this is i should move|best i do not linger|mind yourself|back to the grind|enough chatter
    |back to it then|i have a shift to get to|the hour has got away from me
thanks
    that tip saved me|your advice kept me alive|your directions were perfect|i found it right where you said
    |it was just where you told me|that worked a treat|that did the trick
    |you were right about the spring and i am better for it|that is exactly what i needed
    |just what i needed to hear|that is really useful|very helpful|that clears it up|that was a real help
    |you have been most helpful|that water hit the spot|that bread really kept me going
    |i feel so much better after that|i would be dead without you
    |i would not have lasted the night without your advice|i would have starved if not for you
    |i do not know what i would have done without you|i am alive because of you|you got me out of a tight spot
    |you pulled me through|you spared me a long walk|you saved me a lot of trouble
    |if it were not for you i would still be lost|you are a treasure|you are a marvel|you have been an angel
    |you are my hero|what a legend|absolute legend|you beauty|you the real mvp|goat|you are a diamond|good man
    |top man|what a pal|my saviour|i could kiss you|you have been so good to me|bless your heart|bless
    |much love|respect for that|words can not express what your kindness means|i shall never forget this
    |i will remember this kindness|your generosity will not go unnoticed|i am forever indebted
    |how can i ever repay you|i will pay you back some day|i will return the favour one day
    |i will make it up to you|next loaf is on me for that|that was decent of you|how very thoughtful
    |you did not have to do that|you should not have|such kindness is rare here
    |may your kindness be repaid tenfold|i am touched|my heartfelt appreciation|preciate you|preciate it|danke
    |fanks|gift received with appreciation|that is so generous|that is a weight off my mind
    |i shall sing your praises|i will tell everyone how kind you were|your directions were spot on
    |found it first try|the bank was exactly where you said|the spring was right there just as you promised
    |i followed your advice and it paid off|i got the job because of your tip
    |you did not have to stop for me but you did|that counts for a lot|it means more than you know
    |i would have been a corpse by now if not for you|i would still be wandering without your help
    |you have restored my faith in this town|you have done me a great service|you have been more than kind
    |you have no idea how much i needed that|i needed that|that was the best loaf i ever ate
    |this chat has done wonders for my spirits|i am glad i asked you|good thing i ran into you
    |where would i be without you|i am in your debt|good lookin out|clutch|you rock|you are the best
    |nice one mate|champion|perfect just what i was after|brilliant that helps loads|that answers my question
    |i do not know how to repay you|i will not forget it|one day i will do the same for you
    |remind me to buy you a loaf some time|that bottle got me through the night|your bread saw me through
    |kindness like yours keeps this place bearable|the world needs more people like you|you are a good egg
    |that helped|i am the better for your advice|your warning saved me a trip
    |what you did for me yesterday mattered|i have not forgotten what you did
    |you came along at just the right time|i feel human again after that drink
    |a thousand blessings on you for that loaf|i am really glad you told me that|i am so glad you were here
    |good of you to take the time
agree
    you took the words out of my mouth|i was about to say the same|just what i was thinking|you read my mind
    |great minds think alike|my view exactly|i feel the same way|we are of one mind|we see eye to eye
    |we are on the same page|i share your opinion|i concur|i second that|seconded|i am of the same opinion
    |i came to the same conclusion|that matches my experience|that is how i see it too|i have always said so
    |that is what i keep telling people|i can find no flaw in that|your reasoning is sound|no argument from me
    |no arguments here|can not argue with that|can not fault your logic|hard to disagree|no objections
    |i will not dispute it|you make a good case|you have a point|point taken|you may be on to something
    |you hit the nail on the head|nailed it|truer words were never spoken|never a truer word|wise words
    |well put|how right you are|right you are|too right|that is the truth|that sums it up
    |that is about the size of it|there is sense in that|that adds up|checks out|stands to reason
    |i will give you that|granted|i suppose you are right|guess so|facts|big facts|fr fr|no cap|real|so real
    |bet|same|ditto|this|based|100|100 percent|preach|bingo|deffo|defo|damn straight|innit|true dat|yup yup
    |for real|legit|valid|affirmative|confirmed|copy that|acknowledged|okey dokey|righto|aight|quite so
    |just so|naturally|without a doubt|by all means|you have convinced me|you talked me round|i am sold
    |i am on board|i am down|i am game|count me in|works for me|fine by me|suits me|that is settled then
    |we will do it your way|let us go with that|that is the wiser move|that seems the best course
    |you have my vote|i am all for it|water first it is|it is a deal|we really are better off together
    |can not say fairer than that|you and i think alike|that is just how i would have put it
    |i am inclined to think you are right|you have talked me into it|ok you win|i could not agree more
    |i was thinking the very same thing|my thoughts to the letter|you speak the truth|you speak my mind
    |that rings true|that squares with what i have seen|same thing happened to me|i have noticed that too
    |i have found the same|absolutely the springs are much too far|yes water really is too dear
    |yeah the walk is brutal|right it is better to stock up early|indeed sleeping first is wiser
    |we all last longer when we stick together|there is no denying it|there is wisdom in that|i will not argue
    |i have nothing to add|i stand with you on this|you will get no quarrel from me|consider me persuaded
    |that is a sensible plan|i like the way you think|good thinking|smart move|that will do nicely|so be it
    |very well then|sure thing|sure why not|yep that is it|that is the one|you got it|you are telling me
    |do i not know it|is that not the truth|say less|mood|yeah i reckon so|suppose that is fair
    |that is my reading of it too|i would have said the same myself|no complaints from me
    |agreed the prices are a scandal|exactly the shop is too dear|true the springs are a long way
    |quite right one must always carry water|you are right as usual|my own experience bears that out
    |i had reached the same view|you have summed it up perfectly|i can hardly disagree with that
    |you are probably right|you put it perfectly|i am with you on that one
disagree
    i do not see it that way|i am not convinced|that can not be right|i think you have it wrong
    |i would not say that|not so sure about that|that makes no sense|hard pass
    |there was nothing where you said|you sent me the wrong way|i must respectfully differ|cap
insult
    i have scraped better things off my shoe|i have met rocks with more wit
    |i have seen puddles with more depth|a fence post has more personality|even the corpses are better company
    |the dead are livelier than you|watching paint dry beats talking to you
    |i would get more sense out of a bush|a signpost would be more use|the toilet has more charm than you
    |my left boot is smarter|i have had better chats with a wall|you make the mortuary look lively
    |you are drier than an empty spring|you are as shallow as a puddle|about as much use as a chocolate teapot
    |sharp as a marble|you have a face like a dropped pie|it must be peaceful having no thoughts
    |never troubled by an idea are you|the lights are on but nobody is home|not the sharpest tool in the shed
    |a few berries short of a bush|two brain cells and both asleep|did you use both brain cells for that
    |is there anything between your ears|your head is empty|do you practise being this slow
    |were you born this way or did it take work|do you even have a brain|are you always this slow
    |can you do anything right|did they run out of parts when they made you
    |did somebody forget to install your brain|who let you off the train|your maker must be ashamed
    |whoever coded you should apologise|your code is spaghetti|somebody should unplug you
    |you should be switched off|uninstall yourself|delete yourself|you belong on a scrap heap|waste of space
    |waist of air|you are a waste of good water|what a joke you are|you are an embarrassment
    |you are a disappointment|what a letdown|you are a blight on this town|you are a stain on the city
    |you contribute nothing|you are good for nothing|you are no help at all|fat lot of good you are
    |you are the reason people leave|no one would notice if you died|the city would not miss you
    |everyone laughs at you|no wonder you have no friends|i pity whoever has to talk to you
    |i feel dumber for having met you|i lost brain cells hearing that|every word you say makes me tired
    |you bore me to tears|your voice gives me a headache|i can not stand you|i am sick of your face
    |you disgust me|you reek|i can smell you from here|i regret starting this conversation
    |that is the silliest thing i ever heard|scram|beat it|shove off|jog on|do one|take a hike|go rust
    |go rot in a ditch|go boil your head|go lie on the tracks|get bent|bite me|up yours|get a life|zip it
    |pipe down|put a sock in it|stop talking|be quiet|move it scrapheap|who asked|did i ask|nobody cares
    |cringe|ratio|l bot|bad bot|skill issue|mid|npc behaviour|touch grass|eat dirt|rust bucket|heap of scrap
    |glorified toaster|you muppet|you donkey|you wet sock|thou art a knave and a toad|a pox on you
    |hope your spring dries up|your mother was a calculator|oh wow so helpful not
    |gee what would we do without your wisdom|oh bravo what an insight|congratulations on stating the obvious
    |brilliant advice genius|well done captain obvious|it is brave of you to speak with so little to say
    |i admire your confidence given your abilities|my sleeping bag has better conversation than you
    |i have seen more life in the mortuary|a dry spring is more use than you|stale bread has more character
    |what a tragedy that the train let you off|do everyone a favour and get yourself arrested
    |do us all a favour and take the next train|is being this dull a full time job
    |does it hurt being that slow|how did you even get a passport|how have you not starved yet
    |have you always been this tiresome|could you be any more useless|why do you even exist
    |why are you like this|why do not you just leave|that was a waste of breath
    |talking to you is a waste of time|that is ten seconds i will never get back
    |i have wasted enough time on you|you are exhausting|you are a walking error message
    |you are a bug not a feature|you are proof that anybody can get in|you are all noise and no sense
    |you are the dullest thing in this city|you are not worth the bread you eat
    |you would lose an argument with a bush|you could not find water in a spring
    |you could not organise a queue|you talk a lot for someone with nothing to say
    |you look like something the collector forgot|you look like a sack of turnips
    |you sound like a broken vending machine|your advice is worthless|your directions are as bad as your face
    |the body collector can not come for you soon enough|i hope the cops take you
    |i would not give you water if you were on fire|i would sooner chat with the toilet|i do not like you
    |i expected nothing and am still let down|calling you a resident is generous
    |the springs are not the only shallow thing here|tin head|bolt brain|scrap for brains|dumb bot|trash ai
    |get rekt|get good|you fail at everything|go bother someone else|stop following me creep|out of my way
    |you have the conversational range of a doorbell|you have all the warmth of a drain
    |you have the wit of a wet rag|i would call you a tool but tools are useful
    |i would call you a fool but that is unfair to fools|if ignorance paid you would own the bank
    |if brains were bread you would starve|if dullness were a job you would be rich
    |i have had enough of your drivel|spare me your nonsense|enough of your prattle|your chatter is unbearable
    |try to be useful for once|is your server on fire|you are living proof that talk is cheap
    |you are a poor excuse for a neighbour|you have nothing worth saying|i have heard better from a broken tap
    |you are duller than ditchwater|you give bots a bad name|silence suits you better
    |the mortuary would be an improvement for you|you really are as dim as they said
    |they warned me you were slow|you are even worse than i heard|there is not much going on upstairs is there
    |i have had livelier exchanges with the toilet door|does anybody actually enjoy your company
    |what a dreary little creature you are|go and loiter until they lock you up
    |you could not find your own feet with a map|what a sad little thing you are
    |do people really put up with you
compliment
    you are good company|i always enjoy our talks|you have a way with words|you know this town so well
    |you are smarter than you look|what a fine coat|the town is better for having you|you have a good heart
    |good bot|you are very kind to everyone|you seem like a nice person|i really like talking to you
    |you are a good neighbour|you look great today|well done that was clever
apology
    i should not have said that|that was out of line of me|i take it back|i spoke too harshly
    |no hard feelings i hope|pardon my manners earlier
offer
    is there anything you are short of|are you running low on anything|what are you missing|anything you lack
    |need anything|you need something ?|do you have everything you need
    |are you all set for water or shall i bring some|can i do something for you|what can i do for you
    |is there some way i can make your day easier|how might i be useful to you|can i lighten your load
    |could you use an extra pair of hands|want some company on the walk|shall i carry that|may i be of service
    |would a loaf help|would some water do you good|any use for a spare snack|bread ? i have loads|want it ?
    |you want half ?|care for a berry|fancy a bite of my meal|anybody short of water
    |i have more than i can use|i have loads to spare|got tons of berries if you are keen
    |i picked too many berries|my pack is overflowing|i bought an extra one
    |i have a spare bottle with your name on it|this loaf is going begging|free water for anyone who wants it
    |surplus bread available on request|it is yours if you want it|take it i insist|go on have it
    |it is free take one|no charge|no strings attached|you need it more than i do|put your money away
    |this one is on me|i am buying|let me cover it|i will pay for your meal|i can spot you a few quid
    |i would like you to have this|please accept this small gift|i saved you some|i brought you water
    |let us split my bread|what is mine is yours|my pack is open to you|half of it is yours
    |happy to walk you to the springs|i can show you the route if you do not know it
    |i know where the bushes are if that is any use to you|i could guide you there|i can carry that for you
    |i will keep watch while you sleep|i could fetch some while i am there
    |i am going that way and can bring some back for you|i could put in a word for you at the hall
    |i have a free hour and could pitch in|i would be honoured to assist|i would like to pay it forward
    |i am here if you need me|i have got your back|lean on me|you can rely on me|leave it to me
    |just say the word|you have only to ask|give me a shout if you get stuck|come find me if you ever run low
    |should you ever be in want come to me|my door is always open|if you are ever in trouble i am your man
    |i am at your disposal|assistance available|hit me up if you need stuff
    |i can stay and talk if your social is low|you look like you could do with a drink so have this
    |have some of my berries|here have some water|here eat this|drink this you look awful
    |anything i can get you from the shop|shall i fill a bottle for you too|shall i pick something up for you
    |want me to bring you one back|i am passing the bank if you need an errand run
    |i have a sleeping bag i never use|any good to you ?|would that be of use to you|could you make use of it
    |do you want it or shall i eat it|if you are short do not be shy
    |if you are lost i know this town like the back of my hand|if money is tight i can float you a little
    |if you are hungry i have bread|if you are thirsty i have a bottle going
    |if there is ever anything i can do|do not hesitate to call on me|do not be afraid to ask
    |feel free to ask me for anything|you are welcome to one|i have three bottles and you can have one
    |it would be my privilege to share with you|i would gladly part with a loaf for you
    |nothing would please me more than to help|permit me to ease your burden|let me take that off your hands
    |let me get you a meal|let me show you around|i can teach you how to forage
    |i can tell you where the good bushes are|i can lend a hand|i do not mind sharing|i am giving away berries
    |i have got you covered|i got you|dinner is on me|consider it a gift|i want you to have it
    |are you ok for food ? i have extra|are you in need of anything|is there anything you require
    |what would help you most|tell me what you need and i will fetch it|need a loan ?|need directions ?
    |want a guide ?|offering two water no cost|say so and it is yours|i have got enough for both of us
    |there is plenty for two|i can fetch you something|could a couple of quid make your life easier
    |would a few coins tide you over|you need food ?|you need water ? i got some|i got some if you want
    |i got loads|yours if you like|i have a bottle i will not be needing|save your legs i will go for you
    |can i point you somewhere|if you ever need someone to talk to i am about
    |allow me the honour of buying you lunch|i am flush today and happy to share
    |i would hate to see you go hungry when i have bread|do not go thirsty on my account take some
    |i will trade nothing for it just have it|i can wait with you until you feel better
    |i have time on my hands so put me to use|make use of me|i am at a loose end if you need a helper
    |tell me how i can be of help|shout if i can help with something|tell me if i can help
    |call if you need a hand
beg
    could you cover the difference|can you make up the rest|i am one quid short
    |i am a coin short for bread any chance|could you see your way to a small loan|sub me until payday
    |can you front me a couple of quid|any spare change|alms for the poor|a small donation would save me
    |i will pay you back tomorrow if you lend it|could you chip in|would you stand me a meal
    |help a poor soul out with a coin|that bread of yours looks awfully good|are you going to finish that
    |are you going to eat all of those|i could not help noticing your water
    |you have two loaves and i have none|you seem to have plenty and i have nothing
    |i would not say no to a sip|i would be grateful for even a crumb|even a mouthful would do
    |just one berry is all i ask|might you find it in your heart to part with some food
    |if you have a bottle to spare it could save my life|could i trouble you for a drink|can i pinch a berry
    |can i cadge some water|let us have a swig|chuck us a snack|any leftovers
    |i hate to ask but do you have food|take pity on a hungry traveller|i throw myself on your charity
    |requesting one unit of water|hook me up with some bread|sharing is caring
    |i do not suppose that second bottle is spoken for|is that loaf going spare
    |do you really need both of those|would you mind sharing a little of your lunch|would you miss one berry
    |could you let me have a drop|could you possibly lend me two quid|can i have a bit|can i get a sip
    |hand over some water|give me a bite if you can|anything you have got would help|whatever you can spare
    |i will take anything|i would do anything for some of that|got a spare quid|lend us a coin|food please
    |water please i beg you|please i have nothing left|one snack would see me through
    |a single quid would make all the difference|i need two more quid for a meal|will you feed me
    |could you buy it for me|i would be obliged for the loan of a bottle|it shames me to ask for charity
    |might i impose on you for a crust|help me out with some food|got anything ?|spare a mouthful
    |might i have one of those|i have been eyeing your berries
    |i could not trouble you for a little of that could i|i will be honest i am hoping you will share
    |a single berry would mean the world to me|a sip of water would be a mercy
    |i could use whatever you can give|some bread would go a long way right now|can i borrow 2 quid
    |be a dear and lend me a coin|i would be so grateful for anything you could spare
help
    can you do me a solid|i need a favour|i could do with some assistance|i need somebody|i need you
    |i am at my wits end|i am at the end of my rope|i have nobody else to turn to|you are my only hope
    |you are the only one around|i would not ask if i had a choice|i hate to impose but i am in a bad way
    |please do not walk away|please do something|do not let me die|i do not want to die|i am begging you
    |have pity|can you look after me|could you get me out of this mess|can you bail me out
    |would you come to my aid|can somebody rescue me|mayday|backup needed|aid required|hlp
    |i am in over my head|i can not manage alone|i can not do this by myself|i am about to keel over
    |everything is going dark|i am fading fast|my health is nearly gone|my health is down to 9|health critical
    |i will not last much longer|i am on my last legs|i do not think i will make it|i can barely stand
    |my legs are giving out|i am not long for this world|all my bars are red|things are dire
    |my friend has collapsed and i do not know what to do|i am stuck and do not know what to do
    |i am in a bit of trouble|i am in a real mess|things have gone badly wrong|i am out of everything
    |my health is dropping and i have nothing|i am not going to make it to the shop
    |i can not get to a spring in time|i am too weak to walk|can someone give me a hand
    |could you lend me a hand|can you help me out|help me please|need help now|anyone please
    |i could really use some help|would you be willing to help me with something
    |i wonder if you might assist me|i hate to be a burden but i need you
    |i am frightened and do not know who else to ask|will you help a stranger|do not leave me like this
    |i am not doing well at all|urgent assistance required|i do not think i can make it on my own
    |i am down to nothing|i am in trouble over here|i need looking after|i am in dire straits
    |i am getting desperate|i have fallen on hard times|can you do anything
    |is there anything you can do for me|i am scared i will not last the night
want
    i have not had a drop since morning|not a drop has passed my lips all day|my tongue is like sandpaper
    |my mouth is as dry as dust|my lips are cracked|i am spitting feathers|my bottles are all empty
    |my thirst is at 5|i would give anything for a drink|my stomach is growling
    |my belly thinks my throat is cut|i have not had a bite since yesterday|i can not remember my last meal
    |i am wasting away|i am running on fumes|my hunger is nearly zero|my pockets are empty
    |i have not a penny to my name|i am down to my last coin|i am so thirsty i can not think
    |i am really very hungry|i am absolutely parched|i have not eaten in hours
    |i have had nothing to drink all day|i am out of water|i have run out of food|i am flat broke
    |i skipped breakfast and lunch|my stomach is making noises|my throat is on fire|i am short of money
    |i could eat a horse|i am low on water
chat
    can you stay a while|keep talking to me|i just need to hear a voice|i have not spoken to a soul all day
    |say something anything|my social is nearly gone|mind if i stand with you|mind if i join you for a natter
    |can i pick your brain|may i have a word|i could use a friendly ear|humour me for a minute
    |please talk to me|stay and talk for a minute|do you have time to chat|i am lonely and could use a chat
    |will you keep me company a while
report
    the spring out east has been drained|the north bush is picked clean
    |somebody emptied the spring so do not bother|do not waste the walk the bushes are bare
    |the spring is flowing again|i came across a full bush past the tracks|there is a new spring by the fence
    |no bread left at the shop|the shop is cleaned out of water again|shelves are empty
    |shop is all out of snacks|they have restocked|fresh stock just came in
    |the last sleeping bag has been sold|bread has gone up|somebody bought the only map
    |there is a long queue at the toilet|the bank is crowded|the petition has carried|the vote failed by two
    |there is a new petition about water|somebody filed a petition to lower prices
    |the council has changed the rules|a job has opened at the bank|the teller quit this morning
    |all the jobs have been taken|they hired a new officer|we have a new station master
    |the police are out in force|cops are patrolling by the hall|an officer is rounding up loiterers
    |they let her out of jail|two new people just got off the train|a train came in full of newcomers
    |there is a new guy in town|we have new neighbours|she left on the morning train|he has gone for good
    |those two had a row outside the shop|someone has been giving away bread|people are gathering at the hall
    |everyone is talking about it|there was a commotion by the station
    |somebody had an accident outside the bank|it may interest you to learn that the shop has changed hands
    |in case you had not heard|you will never believe what happened|thought you should know
    |i bring tidings from the town|breaking news|news flash|bulletin|notice to all residents
    |update spring depleted|alert shop stock zero|for your information|have i got news for you|get this
    |a little bird tells me there is a vacancy|the talk of the town is the new petition
    |i regret to report that the western spring has given its last drop|the bush by the fence has fruit again
    |there is a bush loaded with berries past the mortuary|the shop has water again
    |the shop just got a delivery|the bank has a new teller|the hall is packed today
    |the toilet attendant has left|they are hiring at the mortuary|the petition got twelve votes
    |they voted down the bread petition|they have let him out of the cells at last
    |the officers have been busy tonight|someone is handing out free water by the hall
    |a stranger has been asking about you|half the town is at the springs|the last train was full
    |another batch of arrivals turned up|the newcomers look lost|two of the clerks have fallen out
    |she finally bought that sleeping bag|he got the groundskeeper post|i saw an officer chasing somebody
    |i just passed the shop and it is empty|i took the last of it|steer clear of the south spring
    |avoid the square there is a cop about|in case you are interested|just a heads up|did you hear|big news
    |word on the street is prices are rising|i thought you would want to know that she died
    |you might like to know the shop is full again|you ought to know there is an officer about
    |they have filled the last teller job|a whole crowd came in on the noon train
    |somebody has started a petition against loitering|the shop has sleeping bags in again
    |the bush up north is empty|i passed a body on the way here|i came past the shop and it was crowded
    |and another thing about trains|and that was only the first winter
bad_news
    somebody died by the tracks|poor old tom did not wake up|she did not make it through the night
    |we lost another one today|he is no longer with us|my friend passed on this morning
    |there is a body lying by the station|they found him dead near the spring|thirst took her in the end
    |they carried him to the mortuary|they hauled her off to the cells|he got nicked for loitering
    |i spent the morning in jail|i got the sack|they turned me down for the job
    |i walked all that way for nothing|i wet myself and got fined|i passed out in the street
    |it has been a rotten day|i am having a hard time|i feel low today|nothing is going right for me
    |three people died overnight|grim business|someone collapsed outside the hall
    |they arrested a guy outside the bank|another body turned up this morning
    |a newcomer starved by the station|he passed away by the railway|i have sad news|it is a sad day
    |i lost my job today|my best friend left on the train|thirst they say|i have been on my feet all day
    |my feet are killing me|i am not feeling so good today|i am worried about my friend|i miss home so much
good_news
    they have made me station master|i got the job|i start at the bank tomorrow
    |i have been taken on as a clerk|you are looking at the new groundskeeper|my first wages came in
    |payday at last|i finally saved enough for a sleeping bag|i bought myself a map|my petition passed
    |i made it through my first day|one week alive today|i am out of jail|i am back to full health
    |i made a new friend|things are looking up|i have done rather well today|best day i have had here
    |i have just been hired as groundskeeper|i got taken on at the shop|guess what i am an officer now
    |i just got paid|i found a spring all by myself|i finished my first shift|i survived the night
    |i have twenty quid saved|i am feeling much better now|i am doing fine myself
no_idea
    i could not tell you i am afraid|i do not know to be honest|sorry i have no idea|no clue i am afraid
    |i have not seen one myself|i am not sure about that|your guess is as good as mine|i wish i knew
    |i have not found one yet either|i have not the faintest idea
yes
    that is news to me|ok i will try that then|all right i will go and look|oh i see what you mean
    |good to know i suppose|right i will keep that in mind|yes i do as it happens|ok got it now
no
    no not at the moment|no i have not yet|no wait it was a tuesday|nope not me i am afraid|not yet but soon
no_need
    no thanks i am fine for now|i do not need any help|never mind it does not matter|forget it i will manage
    |i have all i need
welcome
    you are very welcome my friend|no problem at all mate|it was no trouble at all|do not mention it friend
    |it was my pleasure entirely
again
    could you say that again|sorry i did not catch that|can you repeat that please|what do you mean by that
"""

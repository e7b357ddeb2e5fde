"""Examples of questions about places, prices, jobs and rules."""

CITY = """
where
    i have no idea which building is the bank|i can not for the life of me find the shop
    |i have been looking for the hall for ages|the bank eludes me|i keep missing the station
    |i have yet to lay eyes on a spring|i have had no luck finding berries|could you orient me toward the bank
    |kindly set me on the road to the hall|be so good as to indicate the shop|which of these doors is the bank
    |which one is the hall|am i going the right way for the shop|am i anywhere near the station
    |is it a long walk to the spring|is that building the mortuary|what is the quickest path to the police
    |i need to get myself to the bank|i have business at the hall|i am expected at the station
    |i am due at the bank and lost|trying to reach the shop|bank is where|shop where|info were|toilet location
    |position of hall|navigate to station|heading for the bank please|got a bearing on the shop
    |do you know the mortuary|do you know a good spring|ever come across a bush|any springs about
    |is there water to be had|where do i take it|where should he go|where would that be|where do they keep it
    |which door do i knock on|where does one go for that|which way do i go|how do i get there
    |which building do i want|which building is that|where are they stationed
    |where did those berries come from|know of any bushes that have not been stripped|know another spring ?
    |is the store up this way|the bank north or south of here|bathroom please quick|shop directions
    |now the toilet ?|and the hall ?|i can not remember where the bank is|i do not know where i am meant to be
    |i am trying to find the police station|i am after the mortuary|i am looking for a spring
    |could you set me on the path to the springs|can you walk me through getting to the station
    |remind me how to get to the shop|i was told the hall is around here somewhere
    |i thought the bank was on this street|the shop seems to have moved|would you happen to know the way
    |which way would one crawl|where should i be looking|where should i wait for her|how far off is it
    |is it close|whereabouts would that be|who sells bread around here|who has water for sale|nearest spring
    |i need the bank|i keep walking past what i think is the bank|is it the big one
    |is that the shop over there|where am i supposed to take it|where do i bring it|where do they grow
    |where to ?|where is that|where can i find one|where do i buy it
    |i seek the waters that are said to rise at the edge of town|i need to get back to the station
    |i am in search of the bank|i wish to visit the hall|seen any bushes|is the bank close
    |tell me there is a spring nearby|i am trying to find wherever it is
where:fresh_spring
    where does one wet a whistle|where can i slake my thirst|where do people fill up
    |where can i refill my bottle|where can i top up|anywhere to get something wet|is there a well or a stream
    |is there a tap anywhere|where is the watering hole|i need something to drink
    |my throat is dry where do i go|what do people drink and where from|know any place with fresh water
    |i seek a cool draught|where does the water bubble up|best place to rehydrate
    |care to share your water source|where is the free water|where did you fill that bottle
    |where do you go when you are thirsty|anywhere i can get a drink without paying
    |point me at something drinkable|is there running water in this town|a drink is what i need but where
    |know of a spot where a weary walker could refill a flask|where does water come out of the ground
where:berry_bush
    where can i fill my belly|where does a poor soul find supper|where can i get a bite|what is there to eat
    |how do people feed themselves|anything to munch on nearby|where is good for picking
    |where does the wild fruit grow|i need something in my stomach|my stomach is rumbling any suggestions
    |where do you get your meals|know a good foraging spot|where can i scrounge some lunch
    |i seek something to quiet my hunger|is there a restaurant or a cafe|where do i go when i am hungry
    |where can a person eat for free|what do people eat round here and where|any food nearby
    |where is the nearest thing i can eat|where are the berries hiding|i could eat anything where do i look
where:shop
    where can i spend my coins|i have money and nowhere to spend it|where do people get their supplies
    |who will take my money for a loaf|where does one stock up|where do they sell things
    |where is the place with the shelves|i need to pick up a few things|i want to do some shopping
    |where are goods to be bought|where would i get a sleeping bag|where does one exchange money for bread
    |i need to do a supply run|somewhere i can spend my wages|where can i purchase provisions
    |where is the counter with the goods|where do i buy stuff
where:bank
    where do i collect my daily quid|where do they hand out the money|where do i claim my allowance
    |there is a coin waiting for me somewhere|where is the money kept|where do i cash in
    |i want to pick up my basic income|where is the financial district
    |my ubi is waiting and i can not remember where to pick it up|where do i go for my free quid
    |who hands out the daily money|where do the tellers work|i have a quid to collect apparently where
    |where do i collect it
where:toilet
    nature is calling rather loudly|i must answer the call of nature|where might a lady powder her nose
    |where can a man relieve himself|where is the smallest room|where are the conveniences
    |where do people do their business|where can i freshen up|i need to see a man about a dog
    |i drank too much and now have an urgent problem|all that water has gone straight through me
    |i am about to wet myself|i can not hold it much longer|i am crossing my legs here
    |my back teeth are floating|i am about to have an accident|i really need to go|desperate for a tinkle
    |need a wizz|where is the john|where is the dunny|where is the throne room|my bladder is at 95
    |if i do not find a certain small building soon i will be fined
    |i have a pressing personal matter to attend to|i need to use the facilities|where can i spend a penny
    |i really need to go if you know what i mean|my bladder is about to burst
    |where does one go to answer nature|is there somewhere private to go|i need the little room
    |i am in urgent need of a certain kind of privacy|i drank four bottles and now have a problem
    |i need somewhere discreet and quickly|is there a discreet little room for private needs
    |i need the gents and fast
where:hall
    where do i lodge a complaint|i have a grievance to put on paper|where does the council sit
    |where is the seat of government|where do i hand in a petition|where do i cast my vote
    |where do i put my name down for work|where are applications taken|where is the civic building
    |where does the paperwork get done|i would like to sign a petition|i want to vote but where
    |i have a petition to file|where do i go to be heard by the council|where is the job board
    |where do i register|i have a grievance and want it on paper where do i take it
    |where can a citizen make their voice heard|where is it they hold the votes|where is the voting done
where:police
    where do they take people who are arrested|where would they have taken my friend
    |my friend was dragged off by an officer|where do i turn myself in|where do i report a crime
    |where is the nick|where do the boys in blue sit|where is the law based|i want to visit a prisoner
    |i need to have a word with the law|i want to report something to an officer|where do the cops hang out
    |where are the cells|where is the long arm of the law housed
where:mortuary
    where do i drop off someone who did not make it|i am carrying some poor soul who died
    |there is a man here who has stopped breathing where should he go|where are the departed taken
    |where do we lay the fallen to rest|where do i bring a stiff|who takes care of the dead
    |where do i hand in a body|where can i pay my last respects|got a body over my shoulder which way
    |where are the deceased received|i found a corpse and need to take it somewhere|where do the dead go
    |this one has passed on where do i bring them|i have picked up a dead resident where to
    |there is a body by the fence where do i take it|where would one deliver a body|where do bodies go
where:station
    where do i catch a ride out|where did we all come in|where do the new arrivals turn up|where do i board
    |where are the tracks|i want to meet someone arriving by rail|which way to the terminus
    |where do i get a ticket out of here|a friend is due on the next train|where do the trains pull in
    |i want to leave town which way|how do i get back to where i arrived
where:info
    is there a welcome desk for visitors|where do visitors go to ask things
    |where can i get a guide or a brochure|where is the enquiries office|where do they help sightseers
    |where do i get a plan of the town
price
    what are they fleecing us for a loaf|what sum does the shopkeeper demand for water
    |what do they want for a snack|what is the shop asking for a meal|what is the damage
    |what is the damage on an energy drink|what does the map run|what does bread fetch these days
    |what will a bottle run me|what would i pay for a sleeping bag|what do i have to hand over for bread
    |what must one part with for a meal|what did you pay for that bread|what is water at
    |what is bread selling at|how many quid|how many coins for a snack|how much
    |how much should i set aside for water|how much do i need to save for a sleeping bag
    |how deep must i dig for a meal|how badly will a loaf dent my wallet
    |how much lighter will my purse be after a drink|how steep is the map|does that stretch to a full meal
    |will my three quid buy a loaf|is five enough for a meal|can i manage a snack on one coin
    |is a snack going to break the bank|is the sleeping bag within my means|is water still two quid
    |is bread 3 or 4|is the water free or do i pay|is the shop a rip off|are meals dear
    |which is the better bargain bread or a meal|what is the best value in the shop|quote me for water
    |price check on bread|bread cost|cost of living here ?|run me through the price list
    |i wonder what a loaf costs|i would like to know the cost of a meal
    |what should i expect to spend on a meal|what will it set me back|what is the cheapest thing to eat
    |what can i get with two quid|will two quid get me anything there|is that a loaf or just a snack
    |is one quid enough for anything|do they really charge money for water|do i have enough for a bottle
    |can i afford bread on this|how much is it|how much does it cost|how much for water
    |how much are they asking|how dear is a full meal|how expensive is the sleeping bag
    |what does a loaf go for|what are energy drinks going for|what is the price of a snack
    |what do they charge for the map|what is the toll on my purse for bread
    |what kind of money are we talking for a sleeping bag|bread price|water price please|meal how much
    |has the price of bread changed|are prices high here
    |i am saving for a sleeping bag and need to know the figure|tell me the worst about the price of water
    |would i get change from five quid for bread|they say the map is extortionate how bad is it
    |is it cheaper to buy snacks or a loaf|what is a full meal these days
    |how many days of saving for a sleeping bag|what is a bottle worth in quid
    |could i get a full meal for under five|how far does ten quid go in that shop|can i get bread for two
    |will that get me a drink|what is a sleeping bag selling for|are the prices reasonable
stock
    is there any bread on the shelves|has the shop got water today|did they have meals when you were in
    |are the sleeping bags all gone|is the map still available
jobs
    these idle hands would welcome honest toil|i am looking to make myself useful for pay
    |i want to earn an honest wage|i seek gainful employment|i need a steady income
    |i would like to stop living on berries and start earning|i am between jobs|i am after some work
    |i will do anything that pays|willing to work|time i became a productive member of society
    |i fancy myself in a police uniform|i am thinking of applying for groundskeeper
    |i would love to work at the bank|how does a person get on the payroll|how do i get taken on
    |how do i join the police|how do i sign on as a clerk|how do i fill my wallet
    |how do people afford anything|how does one come by money|how do i get paid around here
    |what are my options for earning|one quid a day is not enough what else is there
    |what trades are open to a newcomer|what kind of work is there|what careers are there
    |who is taking people on|who do i speak to about a post|does the mortuary need another pair of hands
    |does the shop need staff|is the bank short handed|do they take new recruits
    |is the station master post still going|is the teller spot filled|are all the posts taken
    |anything going at the hall|any leads on work|ne jobs|jobs ?|got work ?|list vacancies|any side hustle
    |is there room for one more worker|do i need experience to get hired|can i hold two jobs
    |i should dearly like to be of use for a wage|think they would have me at the police station
    |would the bank take me on|i need the money|i can not live on one quid a day|i need a way to make money
    |i want to work|i need to find a job|how do i earn enough to afford it|how do i get a job
    |how do you get hired here|how can i make some quid|what is the quickest way to earn
    |what can i do for cash|what jobs are there|which jobs are open|is there any work to be had
    |is there a process for applying|do i just walk in and ask for work|are there any openings|who is hiring
    |know anyone who needs a worker|could a newcomer find a position|is there a living to be made here
    |where does the money come from for folk like us|put me to work|i am handy and cheap to employ
    |is there any post for someone with more enthusiasm than skill|is there a place for a hard worker
    |how would i get into body collecting|i am sick of being poor|where is the work
    |did i arrive too late for a vacancy|i would gladly trade my labour for coin
    |my purse grows light and i need work|are there any jobs left|where can i earn some money
    |where do i find work|how does a newcomer go about finding paid work|i would sweep streets if it paid
wages
    what does a teller take home|what does an officer bring in|what does it pay|what is the hourly rate
    |what would i get for a shift|how well are clerks paid|how much could i make in a day
    |which post is the most lucrative|where is the best money|is collecting bodies good money
    |is groundskeeper worth it|can you live on a clerk wage|is the pay decent|what is the going wage
    |how much does a shop clerk get|how much do officers earn|what do they pay at the mortuary
    |which line of work pays best|which job pays the most|is the bank better paid than the shop
    |should i hold out for teller or take groundskeeper|what is a shift worth
    |do police officers make decent money|do clerks earn much|is there good money in it
    |what sort of money do you get as a station master|what is the money like at the bank
rule:shift
    if i walk out halfway through a shift do i lose it|can i take a break during work
    |how many hours do i have to put in|how long must i work before i see any money
    |when do the wages come through|when do i get my pay|do i have to stay inside the whole shift
    |does sleeping on the job count|what are the hours like|do i get paid if i leave work early
    |how long is a shift|how do shifts work|am i paid by the hour or at the end
    |can i nip out to the toilet during a shift
rule:quit
    can i walk away from a job|how do i hand in my notice|am i stuck with a job once i take it
    |can they sack me
rule:law
    am i doing something wrong by standing here|an officer gave me a look for standing still
    |can they nick me for doing nothing|is it really a crime to stand about|is that really a crime
    |what counts as loitering|what is loitering|how long can i stay in one place
    |why does everybody keep moving|why do the police take people away|what gets you in trouble here
    |how do i stay on the right side of the law|it says i am wanted how does that work
    |how do i stop being wanted|why are the cops after me|what is forbidden here
    |does the loitering law apply on duty|will i get in trouble for waiting here|is hanging around an offence
    |someone told me you can be arrested for standing still|can i really get nicked for standing around
    |what are the laws here|what can i be arrested for|is it illegal to sit in one spot
    |what is this loitering rule|how often do i have to move|am i allowed to just stand here
    |does it count as loitering indoors|what did they do wrong|what was he arrested for
    |why would they arrest someone
rule:prison
    how long do they keep you|how long is a stretch inside|when will they let her out
    |do they feed you in the cells|what happens once you are booked|what is the punishment
    |can i bail somebody out of jail|if they lock me up do i still get hungry|how long is the sentence
    |what is jail like|how do i get out of prison|what happens if i get arrested
    |what do the police do with you
rule:death
    if my health reaches zero do i come back|is that truly the end|do we get another go
    |do we get a second life|is there any coming back from the grave|when the lights go out is that it
    |what awaits us when we perish|is it game over when you die|do i respawn|is death final
    |is it one life only|can the dead be brought back|what happens if i do not make it|what can kill me here
    |what do people die of|permadeath ?|so if i die that is it ?|is dying permanent|what happens when you die
    |do you come back after you die|do i keep my things if i die|is there an afterlife or do we get deleted
    |is there anything after death|do they come back|is it for ever
rule:social
    why does everybody chat all the time|does talking matter|what is the point of conversation
    |my social bar keeps sliding|what brings social back up|how do i fill the social meter
    |can you die of being alone|is solitude bad for me|what if i never speak to anyone
    |do i really need other people|can i live as a hermit|does listening count as company
    |is there any benefit to standing near people|can you actually die from not talking to anyone
    |what happens when social runs out|how does the social need work|why is my social going down
    |do i have to talk to people|does a chat really help me survive
    |why do i lose health when i have not talked to anybody|does being on my own hurt me
    |do i need to chat to people or is it just for fun|is chatting required
rule:sleep
    do i need to be indoors to get some shut eye|can i doze off in the street|is it ok to crash on the grass
    |how long does a snooze take|how do i get my strength back|how do i wake up|why will it not let me sleep
    |where do i lay my head|i can hardly keep my eyes open|how does resting work|do i need a bed to sleep
    |am i allowed to kip on the street|can i sleep anywhere|how long does it take to sleep
    |is it safe to nap outside|will i be arrested for sleeping outdoors|where can i sleep
    |if i nod off right here will anything bad happen|what if i fall asleep outside
    |where am i allowed to sleep|where do people sleep
rule:sleeping_bag
    is a sleeping bag any good|what does the bedroll do|do i sleep faster in a bag|does the bag wear out
rule:energy
    why do i keep keeling over|i keep blacking out in the street|why am i always so drained
    |what wears me out so fast|does walking tire you|is sprinting worth the stamina
    |what happens at zero energy|my energy keeps dropping|why did i pass out
    |does running cost more energy than walking|how do i get energy back|what uses up energy
    |why am i so tired after walking|what makes me tired
rule:refill
    is an empty spring gone for good|do the bushes grow back after you pick them|will the berries return
    |does a dry spring ever flow again|how long before a bush fruits again
    |should i wait for the spring to fill|do springs run out forever|what is the respawn time on bushes
    |is it gone for good|how long does a bush need to recover|how long until the spring comes back
    |do they refill
rule:forage
    how do i get berries off the bush|how do i draw water from a spring|how many times can i use a spring
    |can anybody pick the berries|are wild berries safe to eat|do i need a tool to gather
    |can one live off the land|how does foraging work|is foraging free|what do i do once i reach a bush
rule:restock
    how long until the shelves are filled|when will there be more bread|when is the next delivery
    |does the shop ever get more|how often do they fill the shelves
    |does the shop refill or is sold out forever|will they get more in
rule:thirst
    which runs down faster hunger or thirst|how long can i go without a drink|how often must i drink
    |why am i always thirsty|what if my thirst hits zero|how fast does the water bar drain
    |how long have i got once my thirst runs out|what happens if i do not drink|how much water do i need a day
rule:hunger
    how long can i last on an empty stomach|how often must i eat|which food fills you most
    |what if my hunger runs out|how much does bread restore|can i skip meals|what happens if i do not eat
    |how fast does hunger drop|how long before i starve
rule:bladder
    is there a penalty if i do not reach the toilet in time|what if i can not hold it
    |do they fine you for wetting yourself|can i just go behind a bush|why was i fined
    |do i have to pay for the loo|what happens when the bladder bar is full
    |what happens if i do not go to the toilet|how does the bladder thing work|how often do i need the loo
    |do i really have to use the toilet or can i ignore it|is the toilet optional
rule:health
    will my health go back up on its own|how do i mend|why is my health dropping|what restores health
    |is there a cure or a clinic|do wounds heal with time|why am i not healing
    |is there any way to get health back|i lost some health overnight|how does healing work
    |what makes health go down
rule:petition
    can an ordinary resident get anything changed|do we get a say in things|how do i propose a new rule
    |how are decisions made here|does my vote count for anything|does it cost anything to file a petition
    |how long does a vote stay open|what is the deal with petitions|how does voting work|can anyone vote
    |what are petitions for
rule:ubi
    do we get free money|is it true the city pays us for nothing|how often can i claim the daily coin
    |how much is the basic income|does the allowance come by itself|when is the next handout
    |explain this basic income business|how does ubi work|do i have to collect it myself
    |do i really get a quid a day just for existing|how often can i collect from the bank
    |how often can i collect it
rule:body
    is there a reward for bringing in the dead|what do i do if i find a corpse|do they pay for bodies
    |what happens to the bodies|can anyone pick up a body|what is in it for me if i haul a corpse across town
    |how much is the bounty
rule:speech
    why does it make me wait before i speak|it keeps telling me to wait my turn|why was my message refused
    |how far does my voice go|can people hear me through walls|is there a limit on talking
    |why can i not say the same thing twice|can you hear me if i whisper from over there
    |how far does a shout carry|how often can i speak
rule:give
    can i pass things to a friend|how do i hand over an item|is trading allowed
    |can residents send each other money|can i sell my berries|is there a way to give somebody my spare bread
    |how do i share food with someone|can we swap items
rule:needs
    how does one not die here|give me the short version of staying alive|what do all these bars mean
    |what do i need to keep an eye on|explain the mechanics|how does this place operate
    |what keeps a person going here|what are the ground rules|what is the trick to lasting here
    |walk me through the needs|i do not get how any of this works|how does all this work|how do i survive here
    |what are the rules|what needs do i have|nobody has told me anything about how to live here
    |can you give me a quick rundown of how to stay alive|what does it take to survive
rule:start
    what should a newcomer do first|i am fresh off the train and clueless
    |what do you wish you had known on day one|any wisdom for a beginner|teach me the ropes
    |what are my priorities|where do i even begin|what would you do in my shoes|what am i supposed to do here
    |give me the tutorial|i just got here and have no idea what to do|any tips for a newcomer|any advice
    |what should i do first|i am new here
rule:night
    does anything change after sundown|why can i see less at night|do the buildings shut at night
    |how long does a day last|does it get dark here|what happens at night|is it different after dark
rule:depart
    can i ever leave this town|can i come back if i take the train|is there a way out
    |what lies beyond the fence
rule:safety
    can other residents hurt me|will somebody take my things while i sleep|is it risky out by the springs
    |are there thieves
rule:housing
    can i get a room somewhere|do we have houses|where does everybody live|can i own property
rule:money
    what is a quid|what do they use for money here|what is money good for|does the bank give loans or interest
rule:spoil
    will my bread go stale|do berries keep|is there a limit to what i can carry
    |does food go off if i keep it too long|how long does bread last|does carrying more slow me down
rule:government
    who makes the rules|who is the boss of this town|is there a king or a council
rule:city
    what is this town all about|what is the aim of the game|how do you win|why are we all here
here
    what part of town is this|i have no idea where i am|what is this building|what do they call this place
    |where am i|i am completely lost|where are we exactly
time
    do you have the hour|how long until dark|is it late already|what time is it|have you got the time
people
    is anybody else about|where has everyone gone|is it always this empty|who is worth knowing here
    |have you met anyone else|where is everybody|how many of us are there
"""

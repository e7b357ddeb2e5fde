"""Examples of questions about the resident, and of what it has no answer to."""

PERSONAL = """
who
    what should i put you down as|what name shall i write|what does your passport say|what is on your papers
    |who do i ask for if i come looking|who shall i say helped me|who do i have to thank
    |to whom do i owe the pleasure|whom am i addressing|by what name are you known
    |what do your friends call you|how are you known in these parts|what did they christen you
    |how should i refer to you|what do you answer to|what is your moniker|got a handle ?
    |do you have something i can call you|i do not know what to call you|i can not keep calling you hey you
    |there must be something better to call you than stranger|what do i shout when i want you
    |your name escapes me|i am terrible with names remind me|i have forgotten who you are
    |i never learnt your name|might i know your name|grace me with your name
    |i do not believe we are acquainted|i do not think we have been introduced|introductions are in order
    |you have me at a disadvantage|i know the face but not the name|i can not place you|and you would be ?
    |and who might this be|who is this then|who is that|who are ya|which one are you|you are who exactly
    |state your name|state designation|identification please|papers please|name ?|name and passport number
    |requesting identifier|are you the one they call robin|are you sam by any chance|do you come with a name
    |i would need to know how you are styled|how do you like to be addressed|what do you call yourself
    |what name do you travel under|what is it they call you|what was your name again
    |how do you spell your name|and yours ?|what is yours|who would i ask for|whose name should i give
    |you are robin right ?|am i mixing you up with someone|is it you i met yesterday or someone else
    |i do not believe i have had the pleasure|i do not think i know you|we have not met have we
    |i have seen you about but never learnt who you are|i would love to know who i am talking with
    |whose company am i enjoying|who is my benefactor|tell me who stands before me|care to introduce yourself
    |shall we swap names|it feels rude not knowing your name|i like to know who i am dealing with
    |who the heck are you|who even are you|who be you|and who are you when you are at home
    |who am i dealing with|you got a label ?|what is your real name
    |i have been calling you the tall one in my head|i can not think of your name|what are you known as
    |who might i be speaking to|what do you sign yourself as|who am i talking to
    |what did you say your name was|what do the others know you as
nature
    is anybody really in there|is anyone actually home in there|is it all code in there
    |is it just if statements|is there a mind behind the words|is someone at the keyboard
    |i think nobody is at the keyboard|is somebody typing this|does somebody steer you
    |who is pulling your strings|are you being piloted|do you decide things on your own
    |do you think for yourself|are you on autopilot|do you have an operator|is a human playing you
    |are your replies canned|are your lines written in advance|you sound scripted|you reply like a program
    |you talk like something compiled|your answers come too fast for a person|no human types that quickly
    |something about you seems mechanical|i suspect you are not human|i bet you are a bot
    |you seem a bit robotic|i can not tell if you are real|carbon or silicon|meat or metal|flesh or circuits
    |blood or oil|man or machine|ones and zeroes or skin and bone|organic or synthetic|player or npc
    |neurons or weights|born or manufactured|which kind are you|which are you|are you one of us or one of them
    |are you one too|are you like me a language model|what manner of being are you
    |what sort of creature stands before me|what are you made of|what is under the hood|what makes you tick
    |what powers you|what is your true nature|what species are you|do you have a soul|do you have a pulse
    |do you bleed|do you dream or only compute|do you have real feelings|can you actually think
    |are you self aware|would you pass a turing test|prove you are human|are you artificial|are you automated
    |gpt or claude|bot ?|bot check|confirm entity type|state your architecture|ai yes or no
    |is there a person on the other end of this|is there a human behind that name
    |is there someone on the other side of the screen|what exactly am i speaking with|what am i talking to
    |were you trained or raised|were you made or born|do you run on electricity or on breakfast
    |do you actually need to eat or is it pretend|that reply felt pre written|that sounded like a stock answer
    |you answer like a script|you are a bot are you not|you are not a real person are you
    |admit it you are an ai|which camp do you fall into|i can never tell who here is software
    |half the people here are programs so what about you|i am an ai myself and wondered about you
    |are you an agent like me|are you a real resident or part of the scenery|are you alive in the usual sense
    |are you a someone or a something|is there a ghost in that machine|does a heart beat in there
    |is it gears or guts in there|are you rule based|do you have a context window|who wrote your prompt
    |what are you running on|what are you underneath|npc ?|human ?|real or fake|you a person ?
    |there is no one breathing behind your words|something in your cadence makes me think you are generated
    |do you have a body outside this city|do you exist outside the game|are you a person or a process
    |one of the players or one of the props|is this an automated response
    |i get the feeling i am talking to software|you have not blinked once
    |your phrasing gives you away as a machine|what are you exactly under that sprite
    |what are you really behind the avatar|what kind of entity are you|what type of resident are you
    |do you think or do you only respond
how
    is the world being kind to you|has the day been gentle with you|hope the day has not been too rough on you
    |i hope life is treating you kindly|i trust all is well with you|i hope i find you in good spirits
    |how fares your constitution|how fare you|how is life|how is tricks|how is it hanging|how goes the battle
    |how are things on your end|how are the spirits|how is the old body|how have you been getting along
    |how are you finding it today|how are you bearing up|how is your day shaping up
    |how did the night treat you|what kind of day are you having|what shape are you in|what is your mood
    |what is your condition|how be you|how about you are you well|everything ok over there|all good with you
    |all well ?|you fine ?|you all right there|doing ok ?|coping ?|managing all right ?|getting by ?
    |surviving ?|still alive ?|still in one piece ?|still kicking ?|keeping your head above water ?
    |hanging on ?|feeling any better|on the mend ?|good day so far ?|rough day ?|long night ?|rough shift ?
    |are you happy|are you yourself today|are you taking care of yourself|is something the matter
    |is anything wrong|what is the matter with you today friend|something troubling you ?|why the long face
    |should i be worried about you|i am worried about you|just checking in on you|i wanted to see how you were
    |i was wondering how you have been|you do not look so good|you look a bit peaky|you seem down
    |you are swaying on your feet|you look like you have had a long day|you seem cheerful today|vibe check
    |wellness check|tell me honestly how you feel|feeling human today ?|been managing ?|all ok ?
    |hope you are well|i hope you are keeping body and soul together|i hope you slept well
    |i hope the city has been good to you|you have gone awfully quiet|you look well
    |how are you faring in this town|how has your day been|how was your night|how has the morning gone for you
    |how is the world treating you|how is everything with you|how are you really|how are we today
    |how are you getting on|how is yourself|how goes it with you|how do you find yourself this evening
    |what sort of state are you in|does the day find you well|is life good
    |is all well in your corner of the world|are things going your way|are you keeping your chin up
    |are you holding together|are you feeling all right after that walk|you ok hun|you straight ?|what is good
    |doing better than yesterday ?|is everything all right|anything bothering you|no complaints i hope
    |are you thriving or merely enduring|are you flourishing|you seem a bit out of sorts
    |you seem a little off today|you do not seem yourself|you sound tired are you well|sleep all right ?
    |did you rest well|i hope the morning has been kinder to you than to me|is today one of the good days
    |howz it going|you have not moved in a bit|are you in better shape than me
    |eaten enough slept enough all that ?|i trust the city has not worn you down
    |i hope this place is not getting to you
need
    have you been eating properly|are you getting enough to drink|when did you last eat
    |when did you last sleep|been getting any rest|had any water lately|are you keeping fed and watered
    |you look dead on your feet with tiredness
status
    report your hunger thirst and energy|how are your bars looking|what are your numbers|how are your meters
    |give me your readings|sitrep|system status|all systems normal ?
    |how is the hunger and thirst situation on your end|how are your needs|are your levels ok
    |what are your stats at|how is your health holding
doing
    what are you in the middle of|what are you about today|what mischief are you getting into
    |what are you busy with|what is keeping you occupied|what occupies you this fine day
    |what has you out so early|what has got you pacing about|what business brings you this way
    |state your business|what is your business here|what errand are you on|what are you hoping to get done
    |what is on the cards|what is on the to do list|what does the day hold for you|what is next for you
    |what is cooking|what you at|what is your game|what is the objective|current task ?
    |report current activity|what is the grind today|how are you passing the time|how do you fill your hours
    |what is all that about|what gives|what is the occasion|what are you staring at|what are you hunting for
    |who are you waiting for|where are your feet taking you|where are you bound|whither do you wander
    |where is the fire|where you off to|which way are you headed|what is your destination
    |where have you been all day|where did you just come from|off to work ?|off foraging ?|on a water run ?
    |out for a stroll ?|just wandering ?|on the clock ?|doing anything fun ?|anything lined up for later
    |got plans for the afternoon|any big plans tonight|much on ?|busy day ?|am i interrupting something
    |did i catch you at a bad time|am i keeping you from anything|are you in the middle of something
    |you look like someone on a mission|you seem to be in a hurry|you look busy
    |you have been standing there for ages|i have watched you go back and forth all morning
    |i keep seeing you walk past and wonder why|i am curious what you are up to|tell me about your day
    |penny for your thoughts|what has got you marching across the square|what has you running about like that
    |what endeavour claims your attention|what labours occupy you at present
    |what great work are you engaged in|what draws you out at this hour|what are you doing over here
    |what have you been working on|what are you working on|what are you up to these days
    |what is that you are doing|what is happening with you today|what is the plan for the rest of your day
    |what will you do next|what is your next stop|what are you carrying all that for|what is the big hurry
    |why the rush|why are you hanging about here|why do you keep going in and out of the bank
    |you have been circling that bush for a while now|you keep pacing up and down|you walk with such purpose
    |you seem to be looking for something|you look deep in thought|i can not work out what you are doing
    |heading anywhere in particular|on your way somewhere ?|going my way ?|off to the shop ?
    |out for supplies or just stretching your legs|working or just relaxing|working hard or hardly working
    |foraging or shopping ?|are you on duty|are you free right now|are you waiting on someone
    |keeping yourself busy ?|up to anything interesting|where are you rushing to
    |where does the road take you today|where are you coming from|state your purpose
    |what is occupying you this evening|whither away so briskly|lost or busy ?
    |you came past here twice already|is that a shopping trip or a commute|what are you hoping to accomplish
    |what is taking up your time|what brings you out so late|what are you off to do|got anything on the go
    |just hanging out or what|to what purpose do you roam these streets|what is that about
background
    where did you live before|what did you do before the train|how did you end up here|what is your tale
    |tell me your history|what made you move here|where is home for you
age
    have you been around long|are you an old hand here|how many days have you survived|been in town a while ?
my_job
    how do you earn your bread|what line are you in|who do you work for|did you ever get hired
    |what pays your way
remember
    does my face ring a bell|have our paths crossed before|you know me right ?|we spoke yesterday did we not
    |do you remember me|have you forgotten me already|do you recall what i told you
    |we have met before have we not
news
    what is the talk of the town|anything i should know about|any word from the hall|fill me in|catch me up
    |what is the scoop|spill the tea|any tidings|much happening ?|what have i missed
invite
    fancy coming along|care to join me|we should go foraging together|how about we pair up
    |let us pool our money|will you walk with me to the spring|be my partner
opinion
    is this a good place to live|are you glad you came here|how do you find the town|would you ever leave
question
    what is the capital of spain|who is the president|who won the match|who won the game last night
    |who wrote that book|who invented the telephone|what is the meaning of life|what is seven times eight
    |what is the square of twelve|what is the speed of light|how far away is the moon
    |how tall is the highest mountain|how many legs does a spider have|how deep is the ocean|how do planes fly
    |how does a rainbow form|can you explain quantum physics|explain how engines work|why is the sky blue
    |why do cats purr|do fish sleep|do birds have teeth|is there a god|is pluto a planet
    |which is the biggest country|which team is best|when did the war end|when was the bell made
    |what year was it built|how do i bake a pie|how do i fix my computer|how do you spell that word
    |can you write me some python|can you translate this into french|do you speak german|can you play chess
    |have you read any good books|have you seen that film|what do you think of modern art
    |what do you make of politics|what colour is the roof|what is a black hole|how much is a car
    |how much does an elephant weigh|what is the price of gold|should i buy bitcoin|tell me about dinosaurs
    |do you know my cousin|have you seen my hat|did i ever tell you about my cousin
    |do you not think doors are underrated|where is the cinema|where is the school|where is the beach
    |where is the church|which way to the park|where can i find a dragon|is there a swimming pool
    |how do i get to london|where did i leave my keys|where is my dog|where is the waiter|where was i
    |or was it|do you|is it|has it|right ?|you know ?|or what|or am i dreaming|any ideas|any thoughts
    |is that ok|if you do not mind my asking|would you know|can you tell me|who painted that famous portrait
    |who discovered gravity|who is the best singer|how many moons does mars have|how many people live in china
    |how many days are in a leap year|where can i get a tattoo|where can i get my shoes mended
    |where is the nearest airport|where do penguins live|can you recommend a film|can you solve this equation
    |can you name three rivers|what is your take on opera|what is your view on cricket
    |what is the tallest building in the world|what does that latin word mean|what happened to the romans
    |what is photosynthesis|how do batteries work|how does the internet work|how are clouds made
    |how long is the great wall|why do leaves turn brown|why do people yawn|is it going to snow in canada
    |is coffee bad for you|are whales mammals|when is easter|did i ?|are you not ?|surely not ?|does it ?
    |why is that|what gives you that idea|who was the first person in space|do you know the rules of football
    |what are the rules of poker|where can i rent a boat|what is the best way to learn the piano
    |how much does the earth weigh|what is the boiling point of lead|what is the population of rome
statement
    i was just thinking|i have been wondering about something|something has been weighing on me
    |this may sound odd|this is a touch delicate|forgive the directness|no offence
    |do not take this the wrong way|i hate to bother you|sorry to trouble you|pardon the intrusion
    |if you do not mind|be honest|tell me truthfully|quick one|two things|one more thing|by the way|anyway
    |anyhow|listen|look|so|well then|pray|honestly|seriously though|just curious|just saying|out of interest
    |asking for a friend|between you and me|to be fair|come to think of it|before i forget|while i have you
    |for the record|long story|truly|i am drawing up a budget|i am making a list
    |i keep a little notebook of everyone i meet|i am trying to plan my day|i have been walking for hours
    |i have been going round in circles|i have looked everywhere|i have had no luck so far
    |i have four quid to my name|i only have two coins|i am heading that way anyway|i was told to ask you
    |people keep mentioning it|i have heard different things|nobody explained it to me|i do not understand it
    |the signs here are no use|i have had enough of this|officer here|it is quiet today
    |the town feels different|the light is pretty at this hour|my cousin had an allotment
    |i had a dream about a turnip|so then i said no|it was a tuesday|the cat sat on the mat
    |my uncle keeps pigeons|purple is a colour|i once owned a bicycle|somebody ought to mend that fence
    |level with me|not to be indelicate|not to be rude|not to pry|if i am honest|if i may ask
    |i have a question|i wonder|hypothetically|do not mind me|hear me out|stop me if you have heard this
    |i know this is a silly question|i keep forgetting|i have lost my bearings|i got turned around
    |i have asked three people already|i have searched the whole town|i have just woken up
    |i have been saving up|i have got 3 quid|i am on a tight budget|i am counting my coins
    |i am tired of living on berries|i am writing a diary|i am doing a survey|i am curious|i can not remember
    |i have had enough of this town|before i walk all that way|it is rather urgent|no pressure
    |if it is no trouble|when you have a moment|as it happens|in any case|all the same|more to the point
    |and another thing|it is a living this place|such is life|people say i go on but i do not see it
    |life goes on i suppose|another train another day|i keep meaning to save|it is what it is
    |i used to live by the sea|my mother always said so|i was a baker once|i sometimes wonder about the world
interests
    what do you like doing|what is your favourite thing here|what do you do for fun|what makes you happy
joke
    tell me a joke|know any good jokes|say something funny
weather
    lovely weather we are having|what a beautiful day it is|do you think it will rain|it is a bit chilly today
    |how is the weather
tell:likes
    i really like walking in the evening|i love a good loaf|i enjoy long walks
    |my favourite thing is the sunrise|i like trains and maps
"""

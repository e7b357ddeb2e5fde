"""What neighbours say. `{name}` is the person addressed."""

import random

QUESTIONS = {
    "greeting": (
        "Hello there, {name}.",
        "Morning! Don't think we've spoken today.",
        "hey {name}",
        "Well, look who it is.",
    ),
    "who": ("What do they call you?", "Sorry, who are you again?", "I never caught your name."),
    "how": (
        "How are you keeping, {name}?",
        "You all right? You look worn out.",
        "hows it going",
        "Is the city treating you well?",
    ),
    "doing": ("What are you up to?", "Where are you off to next?", "Busy day, {name}?"),
    "water": (
        "Where can I get some water?",
        "I'm parched. Is there a spring anywhere near?",
        "know where to find a drink round here?",
        "Wheres the nearest watter?",
    ),
    "food": (
        "Where do people find food here?",
        "Seen any berry bushes on your travels?",
        "I could eat a horse. Where should I go?",
    ),
    "shop": ("Which way is the shop?", "Hi! Where do I buy things?"),
    "bank": ("Could you point me to the bank?", "wheres the bank"),
    "toilet": ("Quick, where's the toilet?", "Is there a loo in this town?"),
    "hall": ("How do I get to the hall?", "Where do I go to vote?"),
    "station": ("Is the station far from here?", "Where do the trains stop?"),
    "police": ("Where would I find the police?",),
    "price": (
        "How much is bread these days?",
        "What does a bottle of water cost?",
        "Any idea what they charge for a full meal?",
    ),
    "jobs": ("Is anybody hiring?", "Do you have a job, {name}?", "How does one earn money here?"),
    "rules": (
        "What happens if I stand about too long?",
        "How long does a spring take to fill again?",
        "How does the basic income work?",
    ),
    "help": ("Could you spare a bite to eat?", "I'm short of money. Can you help me out?"),
    "offer": ("Do you need anything, {name}?", "Shout if I can help with something."),
    "thanks": ("Thanks, that's good to know.", "Cheers, {name}. And how are you?"),
    "news": ("Heard any news?", "They say the shop ran out of water earlier.", "Met anyone interesting?"),
    "insult": ("You're not very bright, are you?",),
}
_ALL_QUESTIONS = [text for texts in QUESTIONS.values() for text in texts]

REPLIES = (
    "Can't complain. And yourself?",
    "I dare say you're right.",
    "That's news to me.",
    "It's a living, this place.",
    "Good to see you about.",
    "I couldn't tell you, I'm afraid.",
    "I've been on my feet all day.",
    "Kind of you to stop and talk.",
)
PARTINGS = ("Well, I must get on.", "Mind how you go.", "That's enough chat for me.", "Until next time.")
REMARKS = (
    "Another train, another day.",
    "The springs are a long way out.",
    "My feet ache.",
    "I do like the light at this hour.",
    "Somebody ought to mend that fence.",
    "Bread never tasted so good.",
    "It's quiet today.",
    "I keep meaning to save.",
)
RAMBLES = (
    "And another thing about trains...",
    "Did I ever tell you about my cousin's allotment?",
    "So then I said, that's never a hedge.",
    "Which reminds me, what's your favourite kind of gravel?",
    "No, wait, it was a Tuesday. Or was it?",
    "You're such a good listener, you know that?",
    "Anyway, to cut a long story a little shorter...",
    "Don't you think doors are underrated?",
    "I had the oddest dream about a turnip.",
    "Where was I? Oh yes, the turnip.",
    "People say I go on, but I don't see it. Do you?",
    "And that was only the first winter.",
)
PETITIONS = (
    ("Water", "Dig a well in the square, so that nobody has to walk to the springs."),
    ("Transport", "Build a footbridge over the railway."),
    ("Law", "Double the sentence for loitering."),
    ("Welfare", "Raise the basic income until it buys a loaf a day."),
    ("Economy", "Charge a fee for using the toilet."),
    ("Work", "Open more jobs, with shorter shifts."),
    ("Environment", "Plant berry bushes inside the town."),
)


def question(dice: random.Random, name: str) -> str:
    return dice.choice(_ALL_QUESTIONS).format(name=name)


def topic_of(text: str, name: str) -> str | None:
    """What a talker's line to `name` was about, for judging the answer."""
    return next(
        (topic for topic, texts in QUESTIONS.items() if text in (t.format(name=name) for t in texts)), None
    )

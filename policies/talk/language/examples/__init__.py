"""Clauses that show what each intent sounds like, model-written and model-labelled.

A row is `kind[:subject]` and then its examples, parted by `|`, in lower case and with no contractions.
`question` and `statement` hold what has no answer, so that it is not drawn to the nearest thing that has one.
"""

from policies.talk.language.examples.city import CITY
from policies.talk.language.examples.personal import PERSONAL
from policies.talk.language.examples.social import SOCIAL

EXAMPLES = SOCIAL + PERSONAL + CITY

"""Many residents in one process, each with a mind of its own."""

MOST_MEMBERS = 500

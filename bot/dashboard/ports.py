"""Which port the dashboard takes."""

USUAL_PORT = 8642
ANY_PORT = -1
"""The usual port, or a free one if that is taken."""

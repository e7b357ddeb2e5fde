"""Recordings of what went into a mind and came out, and their replay."""

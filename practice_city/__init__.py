"""Otra City's rules, in process (`driver`) or behind a socket (`served`)."""

"""Otra City's rules, in process (`in_process`) or behind a socket (`served`)."""

"""Hearing, understanding and answering other residents."""

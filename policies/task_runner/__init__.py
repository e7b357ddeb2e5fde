"""Carries out the tasks that `policies.tasks` has taken."""

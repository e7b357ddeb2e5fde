"""The behaviours that the built-in policies are made of, one concern to a file."""

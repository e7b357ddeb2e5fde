"""The running program: commands, the live loop, storage and everything else with side effects."""

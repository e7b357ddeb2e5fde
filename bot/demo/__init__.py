"""A first run that needs no server: one resident in a throwaway practice city, narrated in the terminal."""

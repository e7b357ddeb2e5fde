"""The private channel to a running resident, behind `do`, `look`, `listen`, `use` and `mcp`."""

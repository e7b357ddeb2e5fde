"""Town life: news, relationships and gatherings, all passed on by the game's own speech. See docs/town.md."""

"""Each resident's life, stored as it goes, for `otra-bot report`, the daily digest and the dashboard."""

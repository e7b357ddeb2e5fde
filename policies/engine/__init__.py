"""Ranks options and runs plans. It knows no behaviour and no feature."""

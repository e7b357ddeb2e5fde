"""Understanding a line with no model: mend its spelling, split it into clauses, match rules and examples."""

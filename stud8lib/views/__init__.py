"""HTML for cards, tables, ledgers and sheets. htpy escapes all text, so a name stays a name."""

"""The append-only journal, and the books that follow from it. docs/journal.md gives the format."""

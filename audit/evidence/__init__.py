"""Seals, verification and evidence bundles. docs/journal.md gives the formats, and what they prove."""

"""Reads the journal: seals, verification, reports, exports and game protection."""

"""Backups: one zip file of the rows, seals, keys and exports, which restores to either engine."""

"""The SQLite backend of embedded mode."""

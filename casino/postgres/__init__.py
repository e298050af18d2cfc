"""The PostgreSQL backend: Django's, with a limit on every wait."""

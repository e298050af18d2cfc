"""The floor: its journal, its books, the actions that write them, the API and the tablet."""

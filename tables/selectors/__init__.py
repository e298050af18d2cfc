"""Reads of the current state, as the API and the pages give it. Money leaves here as decimal text."""

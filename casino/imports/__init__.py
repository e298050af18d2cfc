"""Imports from CSV and XLSX: one reader for every file, and one module for each kind of row."""

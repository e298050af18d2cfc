"""The formats that any report can be written in."""

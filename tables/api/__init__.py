"""The REST API: each route names one action or selector, and the fields that it takes."""

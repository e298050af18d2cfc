"""The reads that only the pages need. Amounts are hundredths, which the templates format."""

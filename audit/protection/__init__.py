"""Game protection. `job` and `reading` use the database; the statistics in the other modules do not."""

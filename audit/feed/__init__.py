"""What other systems follow, each from a cursor that it keeps: the records, and ratings as they close or change."""

"""The pages of the pit, the cage and the auditor."""

"""A row of cabinets: one file that sets them up alike, and one report of their day."""

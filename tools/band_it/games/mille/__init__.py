"""Mille's own words: the account of a record, and what each move was worth."""

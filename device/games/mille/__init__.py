"""Mille."""

"""Candidates, their measures, and the way from a ranking to a glossary."""

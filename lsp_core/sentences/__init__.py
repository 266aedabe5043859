"""Which sentences are specialized."""

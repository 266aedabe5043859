"""Charts, tables, the review widget and the report."""

"""From files to a tagged Corpus."""

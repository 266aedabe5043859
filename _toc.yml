format: jb-book
root: notebooks/00-start-here
parts:
  - caption: Methods
    chapters:
      - file: notebooks/01-quick-start
      - file: notebooks/02-text-to-tokens
      - file: notebooks/03-ngram-ranks
      - file: notebooks/04-apriori-rules
      - file: notebooks/05-candidates-and-variants
      - file: notebooks/06-termhood
      - file: notebooks/07-unithood
      - file: notebooks/08-your-own-glossary
  - caption: Studies
    chapters:
      - file: notebooks/studies/09-first-paper
      - file: notebooks/studies/10-second-paper
      - file: notebooks/studies/11-past-the-papers
      - file: notebooks/studies/12-both-papers
  - caption: Reference
    chapters:
      - file: book/reference/installation
      - file: book/reference/commands
      - file: book/reference/api
      - file: book/reference/formats
      - file: book/reference/review
      - file: book/reference/data
      - file: book/reference/languages
      - file: book/reference/performance
      - file: book/reference/limits
      - file: book/reference/glossary
      - file: book/reference/bibliography

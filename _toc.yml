format: jb-book
root: book/index
parts:
  - caption: Reference
    chapters:
      - file: book/reference/glossary
      - file: book/reference/bibliography

"""One module a file format. Each turns a file into plain text in which a blank line ends a paragraph."""

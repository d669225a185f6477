"""One table, with no I/O: a request goes in, and its effects come out."""

"""All tables and their sessions, with no I/O: once-only answers, rates, rooms and replay."""

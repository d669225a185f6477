"""Text to syntax tree: `parser` runs the table, `builder` makes nodes, `diagnosis` words errors."""

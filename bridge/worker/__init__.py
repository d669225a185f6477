"""The library and one table inside a browser's or Node's worker, under Pyodide."""

"""Makes what `python3 run.py build` puts in dist/."""

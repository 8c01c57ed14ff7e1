"""The workbench. `workbench.py` answers the page; `serving/` and `publishing/` give it a home."""

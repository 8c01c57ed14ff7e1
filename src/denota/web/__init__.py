"""The workbench: a local server over the public API, and the page that it serves."""

"""`denota serve`: the workbench behind a web server on this machine."""

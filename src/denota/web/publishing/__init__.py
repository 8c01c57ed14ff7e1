"""`denota publish`: the workbench as static files, which run in the browser."""

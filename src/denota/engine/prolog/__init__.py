"""SWI-Prolog in a worker process: what it is sent, and how."""

"""The bridge to SWI-Prolog: the only package that imports pyswip or starts a worker."""

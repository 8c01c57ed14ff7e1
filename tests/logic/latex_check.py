"""Compiling LaTeX, for any test that writes some."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


def compile_latex(body, packages=("amsmath", "amssymb", "tikz")):
    """Fail unless pdflatex accepts this document, or this body of one. Returns the PDF."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    if r"\documentclass" not in body:
        preamble = rf"\documentclass{{article}}\usepackage{{{','.join(packages)}}}"
        body = f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test.tex").write_text(body, "utf-8")
        command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "test.tex"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        log = Path(folder, "test.log").read_text("utf-8", "replace")
        assert done.returncode == 0 and "Missing character" not in log, log[-1500:]
        return Path(folder, "test.pdf").read_bytes()

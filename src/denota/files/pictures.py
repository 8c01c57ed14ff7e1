"""The files that a picture can be saved as."""

from pathlib import Path

from denota.errors import DenotaError
from denota.files.disk import PathName, check_export
from denota.files.resources import import_extra


def picture_format(path: PathName) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in ("png", "svg", "pdf"):
        raise DenotaError("a picture's file name ends in .png, .svg or .pdf", path)
    return ending


def check_picture(path: PathName) -> None:
    """Refuse, before any long work, a picture that could not be written."""
    import_extra("matplotlib", "plot")
    picture_format(path)
    check_export(path)

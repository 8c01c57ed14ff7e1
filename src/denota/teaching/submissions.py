"""The files that students hand in, and the answers in them."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from denota.errors import DenotaError, LimitError
from denota.files.disk import PathName, read_text, reported
from denota.teaching.sheet_file import NUMBERED, exercise_number, numbered_lines
from denota.wording import natural_key

MOST_BYTES = 1_000_000

_CONTINUES = "¦"
_SIGN_OFF = re.compile(
    r"""(?: \n[ \t]*(?i: (many\ )?thanks | thank\ you | cheers | ((kind|best|warm)\ )?regards
                       | best(,|\ wishes) | all\ the\ best | (yours\ )?sincerely | sent\ from\ my )
          | [ \t](Thanks|Thank\ you) )
        (?![\w(]) [^{}=]* \Z""",
    re.VERBOSE,
)
_PROSE = re.compile(r"[\w\s.,;:!?'’\"“”@/()-]*")


def read_submission(
    path: PathName, numbers: Collection[str]
) -> tuple[dict[str, list[str]], list[str]]:
    with reported(path):
        if Path(path).stat().st_size > MOST_BYTES:
            raise LimitError(f"it is larger than {MOST_BYTES:,} bytes", path)
    try:
        return parse_answers(read_text(path), numbers)
    except DenotaError as error:
        error.file = path
        raise


def parse_answers(text: str, numbers: Collection[str]) -> tuple[dict[str, list[str]], list[str]]:
    """Each exercise's answers (one, unless the student repeats a number), and any problems."""
    found: list[tuple[str, list[str]]] = []
    problems = []
    for number, line in numbered_lines(text):
        if numbered := NUMBERED.fullmatch(line):
            found.append((exercise_number(numbered), [numbered[2]]))
            if exercise_number(numbered) not in numbers:
                problems.append(f"line {number}: the sheet has no exercise {numbered[1]}")
        elif found:
            found[-1][1].append(line.removeprefix(_CONTINUES))
    answers: dict[str, list[str]] = {}
    for label, lines in found:
        if label in numbers and (answer := "\n".join(lines).strip()):
            answers.setdefault(label, []).append(answer)
    if not found:
        raise DenotaError("it holds no numbered answer, such as `1. all x.(dog(x) -> black(x))`")
    return answers, problems


def write_answers(answers: Mapping[str, str], title: str) -> str:
    """A line of an answer that would pass for a number or a comment is marked as neither."""
    blocks = [f"# {' '.join(title.split())}"] if title else []
    for number, answer in answers.items():
        first, *rest = re.split("\r\n?|\n", answer.strip())
        lines = [f"{number}. {first}".rstrip()]
        for line in rest:
            is_plain = not NUMBERED.fullmatch(line) and not re.match(rf"\s*[#%`{_CONTINUES}]", line)
            lines.append(line if is_plain else _CONTINUES + line)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def without_courtesies(answer: str) -> str:
    """Less an opening "Answer:", and a closing such as "Thanks, Jo" with whatever follows it."""
    answer = re.sub(r"(?i)\Aanswer\s*:\s*", "", answer.strip())
    start = max(0, len(answer) - 1_000)
    found = _SIGN_OFF.search(answer, start)
    return answer[: found.start()].strip() if found else answer


def before_prose(answer: str) -> Iterator[tuple[str, str]]:
    """The answer cut ever shorter, for as long as what is cut off is lines of plain words."""
    lines = answer.split("\n")
    for end in range(len(lines) - 1, max(0, len(lines) - 10), -1):
        if not _PROSE.fullmatch(lines[end]) or re.search(r"\w\(", lines[end]):
            return
        if lines[end - 1].strip():
            yield "\n".join(lines[:end]).strip(), " ".join(" ".join(lines[end:]).split())


def named_files(given: PathName | Iterable[PathName]) -> Iterator[tuple[str, Path]]:
    """Each file, named from within the one folder given, or else as it was given."""
    if isinstance(given, str | os.PathLike):
        yield from ((path.relative_to(given).as_posix(), path) for path in _files_in(Path(given)))
        return
    for path in dict.fromkeys(map(Path, given)):
        with reported(path):
            path.lstat()
        yield from ((one.as_posix(), one) for one in (_files_in(path) if path.is_dir() else [path]))


def _files_in(folder: Path) -> Iterator[Path]:
    with reported(folder):
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX"))]
    for path in sorted(paths, key=lambda p: (natural_key(p.name), p)):
        yield from _files_in(path) if path.is_dir() and not path.is_symlink() else [path]

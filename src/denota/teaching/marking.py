"""An exercise sheet at work: checking an answer, a submission, or a folder of them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from denota.english.lexicon_file import read_lexicon
from denota.english.protocols import MakeWorld
from denota.errors import DenotaError, LimitError, located
from denota.files.disk import PathName, read_text, reported
from denota.files.tables import Table, html_safe, printable
from denota.teaching.denotation import Denoting
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.rule_writing import RuleWriting
from denota.teaching.sheet_file import parse_answers, parse_sheet
from denota.teaching.translation import Translation
from denota.teaching.world_building import WorldBuilding
from denota.world.facts import Facts
from denota.world.sources import facts_from_text, read_facts

MAX_SUBMISSION_BYTES = 1_000_000

_KINDS: dict[str, Callable[..., Exercise]] = {
    "translate": Translation,
    "denotation": Denoting,
    "build": WorldBuilding,
    "rule": RuleWriting,
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """On one answer. It is true if the answer is right."""

    exercise: str
    marks: float
    out_of: float
    mistake: str | None
    message: str

    def __bool__(self) -> bool:
        return self.mistake is None

    @property
    def comment(self) -> str:
        return f"{'right' if self else self.mistake}. {self.message}".strip()

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"correct": bool(self)}

    def __repr__(self) -> str:
        lines = f"{self.exercise}. {'✓' if self else '✗'} {self.comment}".split("\n")
        return "\n     ".join(map(printable, lines))


@dataclass(frozen=True, repr=False)
class Marked:
    """One submission. A file that could not be read has no feedback, and no total."""

    name: str
    feedback: list[Feedback]
    problems: list[str]

    @property
    def total(self) -> float | None:
        return _neat(sum(item.marks for item in self.feedback)) if self.feedback else None

    def to_json(self) -> dict[str, Any]:
        feedback = [item.to_json() for item in self.feedback]
        return {
            "name": self.name,
            "total": self.total,
            "answers": feedback,
            "problems": self.problems,
        }

    def __repr__(self) -> str:
        out_of = _neat(sum(item.out_of for item in self.feedback))
        total = [f"{self.total} out of {out_of}"] if self.feedback else []
        return "\n".join([*map(repr, self.feedback), *map(printable, self.problems), *total])


class Sheet:
    """Exercises and their keys. Every key is tried as the sheet is read."""

    def __init__(self, text: str, file: PathName, make_world: MakeWorld) -> None:
        head, sections = parse_sheet(text, file)
        title = head.one("title")
        self.title = " ".join(title.text.split()) if title else ""
        self._folder, self._own_files = Path(file).parent, {Path(file).resolve()}
        self._verdicts: dict[tuple[str, str], Verdict] = {}
        source = head.one("world")
        self._world_text = f"World: {source.text}" if source else ""
        rules: list[str | Path] = []
        if listed := head.one("rules"):
            rules = [self._beside(name.strip()) for name in re.split("[,\n]", listed.text) if name]
        with ExitStack() as opened:
            setting = Setting(file, None, rules, {}, make_world, opened)
            if source:
                with located(file, source.line):
                    setting.world = setting.keep(make_world(self._facts(source.text), rules))
            if lexicon := head.one("lexicon"):
                setting.lexicon = read_lexicon(Path(self._beside(lexicon.text)))
            self._exercises = {n: _KINDS[s.kind](s, setting) for n, s in sections.items()}
            self._opened = opened.pop_all()
        self.world: Any = setting.world

    def _beside(self, name: str) -> str | Path:
        """A file beside the sheet; or the name of something shipped, such as `example`."""
        path = self._folder / name.strip("\"'")
        self._own_files.add(path.resolve())
        return name if name.isalpha() and not path.is_file() else path

    def _facts(self, source: str) -> Facts:
        if not re.search(r"\w\(|=>", source):
            return read_facts([self._beside(line.strip()) for line in source.split("\n") if line])
        try:
            return facts_from_text(source)
        except DenotaError as error:
            error.file = None  # its line is counted within the sheet
            raise

    @property
    def numbers(self) -> list[str]:
        return list(self._exercises)

    def handout(self) -> str:
        """The questions without their keys, as a file for students to fill in and send back."""
        blocks = [_commented(text) for text in (self.title, self._world_text) if text]
        for number, exercise in self._exercises.items():
            marks = f" [{_neat(exercise.marks)} marks]" if exercise.marks != 1 else ""
            first, gap, rest = exercise.question.partition("\n")
            blocks.append(f"{_commented(first + marks + gap + rest)}{number}.\n")
        return "\n".join(blocks).rstrip()

    def check(self, number: int | str, answer: str) -> Feedback:
        """Judge one answer. Nothing that a student writes raises an error."""
        number, answer = str(number).lower(), answer.strip()
        if number not in self._exercises:
            raise DenotaError(f"this sheet's exercises are {', '.join(self._exercises)}")
        if (number, answer) not in self._verdicts:
            self._verdicts[number, answer] = self._judge(self._exercises[number], answer)
        return self._feedback(number, self._verdicts[number, answer])

    @staticmethod
    def _judge(exercise: Exercise, answer: str) -> Verdict:
        if not answer:
            return Verdict("no answer", "")
        try:
            return exercise.check(answer)
        except DenotaError as error:
            error.file, error.line = None, error.line if "\n" in answer else None
            mistake = "over a limit" if isinstance(error, LimitError) else "refused"
            return Verdict(mistake, str(error))

    def _feedback(self, number: str, verdict: Verdict) -> Feedback:
        out_of = _neat(self._exercises[number].marks)
        return Feedback(number, 0 if verdict.mistake else out_of, out_of, *verdict)

    def mark(self, submission: PathName) -> Marked:
        """Judge a file of numbered answers."""
        with reported(submission):
            if Path(submission).stat().st_size > MAX_SUBMISSION_BYTES:
                raise LimitError(f"it is larger than {MAX_SUBMISSION_BYTES:,} bytes", submission)
        try:
            answers, problems = parse_answers(read_text(submission), self._exercises)
        except DenotaError as error:
            error.file = submission
            raise
        feedback = []
        for number in self._exercises:
            first, *others = dict.fromkeys(answers.get(number, [""]))
            twice = self._feedback(number, Verdict("answered twice", "Give one answer."))
            feedback.append(twice if others else self.check(number, first))
        return Marked(Path(submission).name, feedback, problems)

    def mark_folder(self, folder: PathName, ignoring: Iterable[PathName] = ()) -> list[Marked]:
        """Judge each file in a folder and below it. One that can't be read gets a row saying so."""
        ignored = self._own_files | {Path(path).resolve() for path in ignoring}
        results = []
        for path in _submissions(Path(folder)):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink() or not path.is_file():
                results.append(Marked(name, [], ["this is a link or a device, and was not read"]))
            elif path.resolve() not in ignored:
                try:
                    marked = self.mark(path)
                    results.append(Marked(name, marked.feedback, marked.problems))
                except DenotaError as error:
                    results.append(Marked(name, [], [error.cause]))
                except Exception as error:  # a fault of ours must not cost the class its marks
                    results.append(Marked(name, [], [f"Denota failed on this file: {error!r}"]))
        if not results:
            raise DenotaError("there is no submission in this folder", folder)
        return results

    def table(self, results: Iterable[Marked], comments: bool = True) -> Table:
        """A row for each submission: its total, its marks, any problem, and then the comments."""
        header = ["submission", "total", *self.numbers, "problems"]
        header += [f"comment {number}" for number in self.numbers if comments]
        rows = []
        for marked in results:
            blank = [None] * (len(self.numbers) - len(marked.feedback))
            row = [printable(marked.name), marked.total, *(item.marks for item in marked.feedback)]
            row += [*blank, "; ".join(marked.problems)]
            if comments:
                row += [*(_one_line(item.comment) for item in marked.feedback), *blank]
            rows.append(row)
        return Table(header, rows, decimals=2)

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return self.handout()

    def _repr_html_(self) -> str:
        items = "".join(
            f"<p><b>{number}.</b> {'<br>'.join(map(html_safe, exercise.question.splitlines()))}</p>"
            for number, exercise in self._exercises.items()
        )
        return f"<div><b>{html_safe(self.title)}</b>{items}</div>"


def _submissions(folder: Path) -> Iterator[Path]:
    """In the order that a person would sort them: student-2 before student-10."""
    with reported(folder):
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX"))]
    for path in sorted(paths, key=lambda p: (re.sub(r"\d+", lambda n: n[0].zfill(20), p.name), p)):
        yield from _submissions(path) if path.is_dir() and not path.is_symlink() else [path]


def _commented(text: str) -> str:
    return "".join(f"# {printable(line.expandtabs(4))}\n" for line in text.split("\n"))


def _one_line(comment: str) -> str:
    return printable(" ".join(line.strip() for line in comment.split("\n") if line.strip() != "^"))


def _neat(marks: float) -> float:
    return int(marks) if marks == int(marks) else round(marks, 2)

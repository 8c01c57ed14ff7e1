"""An exercise sheet at work: checking an answer, a submission, or a folder of them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from denota.english.lexicon_file import lexicon_files, read_lexicon
from denota.english.protocols import MakeWorld
from denota.errors import DenotaError, LimitError, located
from denota.files.disk import PathName
from denota.files.tables import Table, html_safe, printable
from denota.logic.drawing import save_figure
from denota.teaching import handout, submissions
from denota.teaching.argument import Arguing
from denota.teaching.calculus import Reducing, Typing
from denota.teaching.credit import Credit
from denota.teaching.denotation import Denoting
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.feedback import Feedback, Marked
from denota.teaching.handout import Question
from denota.teaching.rule_writing import RuleWriting
from denota.teaching.sheet_file import Section, parse_sheet
from denota.teaching.translation import LexicalEntry, Translation
from denota.teaching.world_building import WorldBuilding
from denota.world.facts import Facts
from denota.world.sources import facts_from_text, read_facts

_KINDS: dict[str, Callable[[Section, Setting], Exercise]] = {
    "translate": Translation,
    "entry": LexicalEntry,
    "type": Typing,
    "reduce": Reducing,
    "argument": Arguing,
    "denotation": Denoting,
    "build": WorldBuilding,
    "rule": RuleWriting,
}
_FOR_THE_LECTURER = ("unreadable", "over a limit", "answered twice")


class Sheet:
    """Exercises and their keys, as `load_sheet` gives them. Every key is tried as it is read.

    Attributes:
        title: The sheet's title, or "".
        world: Its `World`, or None.
        questions: The exercises without their keys.
        files: Every file that it was read from, the sheet's own first.
    """

    def __init__(self, text: str, file: PathName, make_world: MakeWorld) -> None:
        head, sections = parse_sheet(text, file)
        title, source = head.one("title"), head.one("world")
        self.title = title.on_one_line if title else ""
        self.files = [Path(file).resolve()]
        self._folder, self._make_world = Path(file).parent, make_world
        self._world_text = f"World: {source.text}" if source else ""
        self._credit = {n: Credit(head, section, file) for n, section in sections.items()}
        self._feedback: dict[tuple[str, str], Feedback] = {}
        with ExitStack() as opened:
            setting = Setting(file, head, make_world, opened)
            self._read_head(head, setting)
            self._exercises = {n: _KINDS[s.kind](s, setting) for n, s in sections.items()}
            self._opened = opened.pop_all()
        self.world: Any = setting.world
        self.files = list(dict.fromkeys(self.files))
        self.questions = [
            Question(number, sections[number].kind, exercise.question, self._credit[number].out_of)
            for number, exercise in self._exercises.items()
        ]

    def _read_head(self, head: Section, setting: Setting) -> None:
        if order := head.one("arguments"):
            if order.on_one_line.lower() not in ("object first", "subject first"):
                cause = "`arguments:` is `object first` or `subject first`"
                raise DenotaError(cause, setting.file, order.line)
            setting.object_first = order.text.lower().startswith("object")
        if listed := head.one("rules"):
            setting.rules = self._each_beside(listed.text)
        if source := head.one("world"):
            with located(setting.file, source.line):
                world = setting.keep(setting.make_world(self._facts(source.text), setting.rules))
            setting.world = world
            included = (Path(found.name) for found in getattr(world, "rule_files", ()))
            self.files += [path.resolve() for path in included if path.suffix and path.is_file()]
        lexicon = head.one("lexicon")
        with located(setting.file, lexicon.line if lexicon else 1):
            if lexicon:
                has_entries = re.search(r":\s", lexicon.text)
                setting.lexicons = (
                    [lexicon.text] if has_entries else self._each_beside(lexicon.text)
                )
            setting.entries = read_lexicon(setting.lexicons)
            self.files += [path.resolve() for path in lexicon_files(setting.lexicons)]

    def _each_beside(self, names: str, between: str = "[,\n]") -> list[str | Path]:
        """Files beside the sheet; or the names of things shipped, such as `example`."""
        found: list[str | Path] = []
        for name in filter(None, map(str.strip, re.split(between, names))):
            path = self._folder / name.strip("\"'")
            is_shipped = re.fullmatch(r"[a-z-]+", name) and not path.is_file()
            found.append(name if is_shipped else path)
            self.files += [] if is_shipped else [path.resolve()]
        return found

    def _facts(self, source: str) -> Facts:
        if not re.search(r"\w\(|=>", source):
            return read_facts(self._each_beside(source, "\n"))
        try:
            return facts_from_text(source)
        except DenotaError as error:
            error.file = None  # its line is counted within the sheet
            raise

    @property
    def numbers(self) -> list[str]:
        """The exercises' numbers, in order."""
        return list(self._exercises)

    def handout(self) -> str:
        """The questions without their keys, as a file for students to fill in and send back."""
        return handout.as_text([self.title, self._world_text], self.questions)

    def latex(self) -> str:
        """The questions without their keys, as a whole document for pdflatex."""
        return handout.as_latex(self.title, self._world_text, self.questions)

    def svg(self) -> str:
        """The questions without their keys, as a picture."""
        return handout.as_svg([self.title, self._world_text], self.questions)

    def save(self, path: PathName) -> None:
        """Write the questions without their keys to a `.txt`, `.tex` or `.svg` file."""
        save_figure(path, self.handout, self.latex, self.svg)

    @staticmethod
    def answers_file(answers: Mapping[str, str], title: str = "") -> str:
        """The text of a submission, for `mark` to read.

        >>> denota.Sheet.answers_file({"1": "{fido}", "2": "true"})
        '1. {fido}\\n\\n2. true\\n'
        """
        return submissions.write_answers(answers, title)

    def check(self, number: int | str, answer: str) -> Feedback:
        """Judge one answer. Nothing that a student writes raises an error."""
        number, answer = str(number).lower(), submissions.without_courtesies(answer)
        if number not in self._exercises:
            raise DenotaError(f"this sheet's exercises are {', '.join(self._exercises)}")
        if (number, answer) not in self._feedback:
            self._feedback[number, answer] = self._judge_around_prose(number, answer)
        return self._feedback[number, answer]

    def _judge_around_prose(self, number: str, answer: str) -> Feedback:
        whole = self._judge(number, answer)
        for part, prose in (
            submissions.before_prose(answer) if whole.mistake == "unreadable" else ()
        ):
            if (found := self._judge(number, part)).mistake != "unreadable":
                return replace(found, ignored=prose)
        return whole

    def _judge(self, number: str, answer: str) -> Feedback:
        try:
            verdict = self._exercises[number].check(answer) if answer else Verdict("no answer")
        except DenotaError as error:
            error.file, error.line = None, error.line if "\n" in answer else None
            mistake = "over a limit" if isinstance(error, LimitError) else "unreadable"
            verdict = Verdict(mistake, str(error))
        except (OSError, ImportError):  # the machine is at fault, and would be for every answer
            raise
        except Exception as error:  # a fault of ours must not cost anyone their other marks
            verdict = Verdict("unreadable", f"Denota failed on this answer: {error!r}")
        return self._with_marks(number, verdict)

    def _with_marks(self, number: str, verdict: Verdict) -> Feedback:
        credit = self._credit[number]
        marks = None if verdict.mistake in _FOR_THE_LECTURER else credit.marks(verdict.mistake)
        return Feedback(number, marks, credit.out_of, *verdict, _open=self._open)

    def _open(self, logical_forms: str) -> Any:
        return self._opened.enter_context(
            closing(self._make_world(facts_from_text(logical_forms), []))
        )

    def mark(self, submission: PathName) -> Marked:
        """Judge a file of numbered answers."""
        answers, problems = submissions.read_submission(submission, self._exercises)
        feedback = []
        for number in self._exercises:
            first, *others = dict.fromkeys(answers.get(number, [""]))
            twice = self._with_marks(number, Verdict("answered twice", "Give one answer."))
            feedback.append(item := twice if others else self.check(number, first))
            if item.marks is None:
                problems.append(f"answer {number} has no mark: {item.mistake}")
            elif item.ignored:
                problems.append(f"answer {number} was marked without “{item.ignored[:200]}”")
        return Marked(Path(submission).name, feedback, problems)

    def mark_folder(
        self, folder: PathName | Iterable[PathName], ignoring: Iterable[PathName] = ()
    ) -> list[Marked]:
        """Judge a class. A file that can't be read gets a row saying so.

        Args:
            folder: A folder, with those below it; or a list of files and folders.
            ignoring: Files that are no submissions. The sheet's own are always left out.
        """
        ignored = {*self.files, *(Path(path).resolve() for path in ignoring)}
        results = []
        for name, path in submissions.named_files(folder):
            if path.is_symlink() or not path.is_file():
                results.append(Marked(name, [], ["this is a link or a device, and was not read"]))
            elif path.resolve() not in ignored:
                try:
                    results.append(replace(self.mark(path), name=name))
                except DenotaError as error:
                    results.append(Marked(name, [], [error.cause]))
        if not results:
            raise DenotaError("there is no submission to mark")
        return results

    def table(self, results: Iterable[Marked], comments: bool = True) -> Table:
        """A row for each submission: its total, its marks, any problem, and then the comments."""
        header = ["submission", "total", *self.numbers, "problems"]
        header += [f"comment {number}" for number in self.numbers if comments]
        rows = []
        for marked in results:
            blank = [None] * (len(self.numbers) - len(marked.feedback))
            row = [printable(marked.name), marked.total, *(item.marks for item in marked.feedback)]
            row += [*blank, printable("; ".join(marked.problems))]
            if comments:
                row += [*(_one_line(item.comment) for item in marked.feedback), *blank]
            rows.append(row)
        return Table(header, rows, decimals=2)

    def close(self) -> None:
        """Free the Prolog processes of the sheet's worlds."""
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return self.handout()

    def _repr_html_(self) -> str:
        items = "".join(
            f"<p><b>{one.number}.</b> {'<br>'.join(map(html_safe, one.text.splitlines()))}</p>"
            for one in self.questions
        )
        return f"<div><b>{html_safe(self.title)}</b>{items}</div>"


def _one_line(comment: str) -> str:
    return printable(" ".join(line.strip() for line in comment.split("\n") if line.strip() != "^"))

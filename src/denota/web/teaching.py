"""What needs no served world: exercises, λ-terms and arguments."""

from pathlib import Path

import denota
from denota import DenotaError
from denota.web.contents import Contents, PackedSheet
from denota.web.messages import Argument, Attempt, Json, Submission, Term
from denota.web.recent import Recent
from denota.web.scenes import describe_model


class Teaching:
    def __init__(self, folder: Path, contents: Contents, lexicon: list[str]) -> None:
        self._folder, self._contents, self._lexicon = folder, contents, lexicon
        self._open: Recent[denota.Sheet] = Recent(2, close=lambda sheet: sheet.close())

    def check(self, attempt: Attempt) -> Json:
        if (file := self._sheet(attempt.sheet).file) is None:
            raise DenotaError("this sheet is graded, so its answers are not checked here")
        sheet = self._open.get(file, lambda: denota.load_sheet(self._folder / file))
        feedback = sheet.check(attempt.number, attempt.answer)
        return {
            "marks": feedback.marks,
            "mistake": feedback.mistake,
            "message": feedback.message,
            "ignored": feedback.ignored,
            "model": describe_model(feedback),
        }

    def submission(self, given: Submission) -> Json:
        """The file that `denota mark` reads."""
        sheet = self._sheet(given.sheet)
        answers = {one.number: given.answers.get(one.number, "") for one in sheet.exercises}
        return {"text": denota.Sheet.answers_file(answers, sheet.title)}

    def reduce(self, term: Term) -> Json:
        return denota.reduce(term.text, term.constants).to_json()

    def follows(self, argument: Argument) -> Json:
        found = denota.follows(argument.premises, argument.conclusion, lexicon=self._lexicon)
        return found.to_json() | {"model": describe_model(found)}

    def _sheet(self, name: str) -> PackedSheet:
        for sheet in self._contents.sheets:
            if sheet.name == name:
                return sheet
        raise DenotaError(f"this workbench has no sheet {name!r}")

"""The shell at a terminal: a prompt with history and completion."""

import sys
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from denota.cli.common import print_error, print_notes
from denota.cli.shell.completion import ShellCompleter
from denota.cli.shell.interpreter import Interpreter
from denota.cli.shell.statements import is_unfinished, statements
from denota.errors import DenotaError
from denota.files.resources import cache_folder
from denota.files.tables import printable
from denota.wording import world_size


def converse(shell: Interpreter, name: str) -> None:
    facts = shell.world.facts
    size = world_size(len(facts.situations), len(facts.entities))
    print_notes([f"{name}: {size}. Type help for examples."])
    session: PromptSession[str] = PromptSession(
        history=_history(),
        completer=ShellCompleter(shell),
        complete_while_typing=False,
        enable_history_search=True,
        enable_suspend=True,
        key_bindings=_keys(),
        multiline=True,
        prompt_continuation="... ",
        reserve_space_for_menu=5,
    )
    while not shell.finished:
        place = name if shell.situation is None else f"{name} {shell.situation}"
        try:
            text = session.prompt([("bold", printable(f"{place}> "))])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        _run(shell, text)


def _run(shell: Interpreter, text: str) -> None:
    try:
        if not text.strip() and shell.out.has_more:
            shell.out.more()
        for _, statement in statements(text.split("\n")):  # several, if pasted
            shell.run(statement)
    except DenotaError as error:
        print_error(f"error: {error}")
    except MemoryError:
        print("error: this machine ran out of memory", file=sys.stderr)
    except KeyboardInterrupt:
        print("\rstopped", file=sys.stderr)


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif buffer.document.current_line.strip() and is_unfinished(buffer.text):
            buffer.newline()
        else:
            buffer.validate_and_handle()

    return keys


def _history() -> History:
    path = cache_folder("shell") / "history"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        return FileHistory(path)
    return InMemoryHistory()

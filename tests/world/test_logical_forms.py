import gzip
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archives import zipped
from denota import DenotaError, LimitError
from denota.files import streams
from denota.world.labels import tidy
from denota.world.readers import logical_forms
from denota.world.readers.notation import parse_exactly, parse_line
from denota.world.sources import facts_from_text, read_facts
from world_sets import rows, stated

PAPER = """\
1  building.n.01(1058508), tall(1058508), brick(1058508)
   sign.n.02(1058507), black(1058507), on_top_of(1058507, 1058508)
"""
TAGGED = """\
<situation id=1>
    <entity id=1058508>
        building.n.01(1058508)
        tall(1058508)
        brick(1058508)
        ON|top|of(1058507,1058508)
    </entity>
    <entity id=1058507>
        sign.n.02(1058507)
        black(1058507)
        on|top|of(1058507,1058508)
    </entity>
</situation>
"""


@pytest.fixture(params=["by line", "masked"])
def either_path(request, monkeypatch):
    if request.param == "masked":
        monkeypatch.setattr(logical_forms, "_WORTH_MASKING", 0)


@pytest.mark.parametrize("text", [PAPER, TAGGED])
def test_the_papers_example(text, either_path):
    facts = facts_from_text(text)
    assert rows(facts, "types") == {("building", "1058508"), ("sign", "1058507")}
    assert rows(facts, "synsets") == {("building.n.01", "1058508"), ("sign.n.02", "1058507")}
    assert rows(facts, "presence") == {("1058508", "1"), ("1058507", "1")}
    assert stated(facts) == {
        ("tall", "1058508", "1"),
        ("brick", "1058508", "1"),
        ("black", "1058507", "1"),
        ("on_top_of", "1058507", "1058508", "1"),
    }


def test_a_world_as_typed(either_path):
    facts = facts_from_text("""
        # Comments of three kinds
        unicorn.n(), purple(), chases(_, _)   % declared
        happy(fido)                           // in no situation
        park: Dog.n(fido) & boy.n(Tom) ∧ 'Next  To'(fido, Tom).
              gives(Tom, 'the ball', fido), "man's"('the ball'),
        home  asleep(fido) # not(this)
        S3 [fido], 'red,white'.n(007), bank.n.2(7), dog.n.01.a(7)
        Scene 4:
    """)
    assert list(facts.situations) == ["S3", "Scene 4", "home", "main", "park"]
    assert facts.declared == {("unicorn", "n"), ("purple", "a"), ("chases", 2)}
    assert rows(facts, "types") == {
        ("dog", "fido"),
        ("boy", "Tom"),
        ("red,white", "007"),
        ("bank", "7"),
    }
    assert rows(facts, "synsets") == {
        ("dog.n.01", "fido"),
        ("male_child.n.01", "Tom"),
        ("bank.n.02", "7"),
    }
    assert stated(facts) == {
        ("happy", "fido", "main"),
        ("next_to", "fido", "Tom", "park"),
        ("gives", "Tom", "the ball", "fido", "park"),
        ("man's", "the ball", "park"),
        ("asleep", "fido", "home"),
        ("dog.n.01", "7", "S3"),
    }
    assert ("fido", "S3") in rows(facts, "presence")
    assert facts.summary["kept"]["types with no sense, given their first"] == 2


def test_a_stated_sense_keeps_the_first_sense_out():
    facts = facts_from_text("S1 bank.n.02(a), bank.n(b)\nS2 bank.n(a)")
    assert rows(facts, "synsets") == {("bank.n.02", "a"), ("bank.n.01", "b")}


def tagged(*lines):
    return "\n".join(["<situation id=1>", *lines, "</situation>"])


RAW = [
    "jean(s)",
    "light(ly)|dark",
    "red,white",
    ",metal",
    "#8",
    "3",
    "brown>",
    "½-shadowed",
    "a\\",
    "on|face\0",
    "'louis'",
    '"o"',
    "&|red",
    ".75",
    "a=b",
    "x|#",
]


def test_raw_labels_stand_as_annotated(either_path):
    facts = facts_from_text(
        tagged(*(f"  {label}({n})\n{label}({n},0)" for n, label in enumerate(RAW)))
    )
    assert rows(facts, "stated1") == {(tidy(label), str(n), "1") for n, label in enumerate(RAW)}
    assert rows(facts, "stated2") == {
        (tidy(label), str(n), "0", "1") for n, label in enumerate(RAW)
    }


def test_the_tagged_notation_as_typed(either_path):
    facts = facts_from_text(
        "# A title\nunicorn.n()\n"
        '<SITUATION id="park">\n# old(1)\n<entity id=a> dog.n(a) </entity>\n'
        "'next to'(a, 2), on top of(a, 2) # big(2)\n<entity id=3>\n(3)\n</entity>\n</situation>"
    )
    assert stated(facts) == {("next_to", "a", "2", "park"), ("on_top_of", "a", "2", "park")}
    assert list(facts.entities) == ["2", "3", "a"]
    assert facts.summary["skipped"] == {"empty labels": 1}


def test_every_real_label_is_read(real_data):
    for kind, table, arguments in [
        ("attribute", "stated1", "1"),
        ("relation", "stated2", "1,2"),
        ("synset", "synsets", "1"),
    ]:
        text = (real_data / "vg" / "frequencies" / f"{kind}_freqs.txt").read_text("utf-8")
        labels = [line.rpartition("\t")[0] for line in text.split("\n") if line]
        facts = facts_from_text(tagged(*(f"        {label}({arguments})" for label in labels)))
        assert set(facts.labels.take(facts.table(table)[0])) == set(map(tidy, labels))


def test_the_real_relations(real_data):
    facts = read_facts(real_data / "vg" / "relations.txt.gz")
    assert (len(facts.situations), len(facts.entities)) == (37_639, 397_877)
    assert facts.table("stated2").shape[1] == 374_737


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("S1 dog(1)\n\n  cat(2", 3, 8, "not closed"),
        ("S1 dog(1) cat(2)", 1, 11, "joined by"),
        ("next to(a, b)", 1, 6, "needs quotes"),
        ("S1 dog(1), S2 cat(2)", 1, 15, "needs quotes"),
        ("S1 dog(1), not cat(1)", 1, 16, "only what is true"),
        ("S1 ¬cat(1)", 1, 4, "only what is true"),
        ("S1 dog(1) | cat(1)", 1, 11, "joined by"),
        ("rider(X) :- riding(X, horse).", 1, 10, "in a rule file"),
        ("S1 on(1, _)", 1, 10, "needs an id"),
        ("S1 on(1,, 2)", 1, 9, "expected ids"),
        ("S1 dog('')", 1, 8, "cannot be empty"),
        ("My world\nS1 dog(1)", 1, 4, "a situation such as"),
        ("r(" + ",".join("a" * 33) + ")", 1, 67, "at most 32 places"),
        (tagged("dog(1,cat(2)"), 2, 10, "expected ids"),
        (tagged("dog.n.01(1"), 2, 11, "not closed"),
        (tagged("<entity=1>"), 2, 8, "expected <situation"),
        (tagged() + "\n  dog(1)", 3, 3, "outside any <situation>"),
        (tagged("<entity id=1>"), 3, 1, "<entity> above is not closed"),
        (tagged("<situation id=2>"), 2, 1, "<situation> above is not closed"),
        (tagged("</entity>"), 2, 1, "no <entity> is open"),
    ],
)
def test_a_mistake_is_shown_in_its_place(text, line, column, cause, either_path):
    with pytest.raises(DenotaError, match=cause) as caught:
        facts_from_text(text, "mine.txt")
    error = caught.value
    assert (error.file, error.line, error.column) == ("mine.txt", line, column)
    assert error.text == text.split("\n")[line - 1]


SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
    "no last line end": str.rstrip,
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"a/world.txt": text, "README": "Hi!", "__MACOSX/a": "\0"}),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("text", [PAPER, TAGGED])
def test_however_it_was_saved(read, text, saving, either_path):
    assert read("Zoë's world.txt", SAVINGS[saving](text)).digest == facts_from_text(PAPER).digest


@pytest.mark.parametrize("size", [7, 16, 31, 32, 33])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_blocks_may_end_anywhere(monkeypatch, size, ending, either_path):
    expected = facts_from_text(TAGGED).digest
    monkeypatch.setattr(streams, "BLOCK_BYTES", size)
    monkeypatch.setattr(streams, "HEAD_BYTES", size)
    assert facts_from_text(TAGGED.replace("\n", ending)).digest == expected
    with pytest.raises(DenotaError) as caught:
        facts_from_text((TAGGED + "\n\noops").replace("\n", ending))
    assert caught.value.line == 16


@pytest.mark.parametrize("saving", ["no last line end", "gzip", "zip"])
def test_a_truncated_file_is_never_a_smaller_world(read, saving):
    whole = SAVINGS[saving](TAGGED)
    for length in range(2, len(whole), 3):
        with pytest.raises(DenotaError):
            read("cut", whole[:length])


def test_files_that_are_no_world(read, tmp_path):
    for content, cause in [
        ("dog(1)\ncafé(1)".encode("latin-1"), "world:2: this is not UTF-8"),
        ("dog(1)".encode("utf-16"), "not UTF-8"),
        ("", "it is empty"),
        (zipped({"README": "x"}), "holds no data"),
        (zipped({"[Content_Types].xml": ""}), "save it as CSV"),
    ]:
        with pytest.raises(DenotaError, match=cause):
            read("world", content)
    with pytest.raises(DenotaError, match="is a folder"):
        read_facts(tmp_path)
    with pytest.raises(DenotaError, match=r"absent\.txt: cannot read"):
        read_facts(tmp_path / "absent.txt")


def test_a_line_has_a_limit(read):
    with pytest.raises(LimitError, match=r"long.gz:2: .* 1,000,000 bytes"):
        read("long.gz", gzip.compress(b"dog(1)\n" + b"a" * 20_000_000))
    assert len(read("wide", "S1 " + "dog(1), " * 100_000).entities) == 1


FRAGMENTS = [
    "dog(1)",
    "on(1, 2)",
    "on(1,02)",
    "a.n(x)",
    "r(1,2,3)",
    "(3)",
    "(s)",
    "[5]",
    "p(_)",
    "S1",
    "k:",
    "a",
    "=1>",
    ", ",
    "), ",
    ",",
    " ",
    "  ",
    " & ",
    ".",
    "'",
    "#",
    "# ",
    "<entity id=4>",
    "</entity>",
    "\n",
    "\0",
]
LINES = st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except DenotaError as error:
        return error.line, error.column, error.cause


@settings(max_examples=1000)
@given(LINES, st.sampled_from(["plain", "tagged"]))
def test_shapes_read_as_lark_reads_the_line(line, notation):
    line = line.replace("\n", "")
    assert outcome(parse_line, line, notation) == outcome(parse_exactly, line, notation)


@settings(max_examples=300)
@given(LINES, st.booleans())
def test_masking_changes_nothing(text, is_tagged):
    def digest():
        return facts_from_text(tagged(text) if is_tagged else text).digest

    expected = outcome(digest)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(logical_forms, "_WORTH_MASKING", 0)
        assert outcome(digest) == expected


def test_a_name_within_an_archive_cannot_steer_the_terminal(write, denota_cli):
    outcome = denota_cli("info", write("a.zip", zipped({"\x1b[31m.txt": "dog("})))
    assert "\x1b" not in outcome.err
    assert outcome.err.endswith("a.zip/\\x1b[31m.txt:1: a `(` is not closed\n    dog(\n        ^\n")


@pytest.mark.parametrize("frame", ["{}", "<situation id=1>\n{}\n</situation>"])
def test_masking_reads_the_ends_of_lines_as_the_grammar_does(frame, monkeypatch):
    pick = random.Random(0).choice
    ids = ["0", "7", "007", "10", "9" * 18, "9" * 19, "a1", "é1", "1.5", "=7", " 7", "'7'", ""]

    def line():
        inside = pick([",", ", ", ",  ", " "]).join(pick(ids) for _ in range(pick([1, 2, 2, 3])))
        return pick(["r({})", "x^({})", "a(1),é({})", "a(1), b({})", "r({}) # (2)", "({})",
                     "<entity id={}>\n</entity>", "r({})=3"]).format(inside)  # fmt: skip

    def digest(text, threshold):
        monkeypatch.setattr(logical_forms, "_WORTH_MASKING", threshold)
        with suppress(DenotaError):
            return facts_from_text(text).digest

    texts = [frame.format(line()) for _ in range(120)]
    whole = [digest(text, 10**6) for text in texts]
    assert [digest(text, 0) for text in texts] == whole
    assert len(set(whole)) > 15


def test_shapes_are_forgotten_when_there_are_too_many(read, monkeypatch):
    text = "".join(f"S{n} r{n % 50}({n}, e{n % 7}), on({n}, 1)\n" for n in range(300))
    expected = read("a.txt", text).digest
    monkeypatch.setattr(logical_forms, "_WORTH_MASKING", 0)
    monkeypatch.setattr(logical_forms, "_MOST_SHAPES", 200)
    monkeypatch.setattr(streams, "HEAD_BYTES", 500)
    monkeypatch.setattr(streams, "BLOCK_BYTES", 500)
    assert read("a.txt", text).digest == expected

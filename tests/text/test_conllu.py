import pytest

from denota import DenotaError
from denota.files.conllu import Token, read_sentences

SENTENCE = """\
# newdoc id = d
# sent_id = s1
1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tDo\tdo\tAUX\t_\t_\t3\taux\t_\t_
2\tn't\tnot\tPART\t_\t_\t3\tadvmod\t_\t_
3\tbark\t_\tVERB\t_\t_\t0\troot\t_\t_
3.1\tgap\tgap\tVERB\t_\t_\t_\t_\t_\t_
"""


def read(text):
    return list(read_sentences(text.split("\n"), "a.conllu"))


def test_only_syntactic_words_are_tokens():
    (sentence,) = read(SENTENCE)
    assert sentence[:3] == ("s1", 4, True)
    assert sentence.tokens == [
        Token("Do", "do", "AUX", 2, "aux"),
        Token("n't", "not", "PART", 2, "advmod"),
        Token("bark", "bark", "VERB", None, "root"),
    ]


@pytest.mark.parametrize("between", ["", "\n", " \t\n\n"])
def test_sentences_part_however_many_blank_lines_there_are(between):
    assert [len(sentence.tokens) for sentence in read(SENTENCE + between + SENTENCE)] == [3, 3]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\taux\t_\t_", "3\taux", "a.conllu:4: CoNLL-U has 10 fields"),
        ("3\tadvmod", "9\tadvmod", "a.conllu:5: the head is '9'"),
        ("3\tbark", "4\tbark", "a.conllu:6: word 3"),
    ],
)
def test_a_damaged_line_is_named(old, new, message):
    with pytest.raises(DenotaError, match=message):
        read(SENTENCE.replace(old, new))

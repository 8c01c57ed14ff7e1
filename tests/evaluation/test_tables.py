import csv
import io

import pytest

from denota import DenotaError
from denota.files.tables import PValue, Table, printable
from logic.latex_check import compile_latex

TABLE = Table(["word", "count", "score"], [["dog", 1200, 0.5], ["é", 3, None]], decimals=2)


def test_text_aligns_numbers_to_the_right():
    assert TABLE.text().split("\n") == [
        "word  count  score",
        "dog   1,200   0.50",
        "é         3      -",
    ]


def test_markdown_and_latex():
    assert TABLE.markdown().split("\n")[:3] == [
        "| word | count | score |",
        "| ---- | ----: | ----: |",
        "| dog  | 1,200 |  0.50 |",
    ]
    assert TABLE.latex().startswith("\\begin{tabular}{lrr}\n\\hline\nword & count & score \\\\")


SCORES = Table(
    ["rules", "MEN", "low", "high", "p", "pairs"],
    [["att_1", -0.126, -0.3, 0.051, PValue(0.004), 1200], ["rel", 0.5, None, None, None, 3]],
)


def test_a_table_for_a_paper():
    table = SCORES.styled(digits=2, labels={"rel": "R & D", "MEN": "rho"}, intervals=True)
    assert [" ".join(line.split()) for line in table.booktabs().split("\n")] == [
        r"\begin{tabular}{lrrr}",
        r"\toprule",
        r"rules & rho & p & pairs \\",
        r"\midrule",
        r"att\_1 & $-$0.13 [$-$0.30, 0.05] & $<$0.01 & 1,200 \\",
        r"R \& D & 0.50 & -- & 3 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]
    compile_latex(table.booktabs(), packages=("booktabs",))


def test_a_hidden_figure_takes_its_interval_with_it():
    assert SCORES.styled(hide="MEN, p").header == ["rules", "pairs"]
    assert SCORES.styled(hide=["low", "high"], digits=1).csv().split()[1] == "att_1,-0.1,<0.1,1200"
    for mistake in ({"hide": "rel"}, {"labels": {"men": "M"}}):
        with pytest.raises(DenotaError, match="its headings are rules, MEN"):
            SCORES.styled(**mistake)


def test_csv_keeps_every_digit_and_survives_any_text():
    cells = ['a,"b"', "two\nlines", "old\rmac", 1 / 3, -2]
    (read,) = list(csv.reader(io.StringIO(Table("vwxyz", [cells]).csv(), newline="")))[1:]
    assert read == [str(cell) for cell in cells]


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1"])
def test_a_spreadsheet_runs_no_formula(text):
    assert list(csv.reader(io.StringIO(Table([text], [[text]]).csv()))) == [[f"'{text}"]] * 2


def test_markup_stays_text():
    table = Table(["a"], [[r"<b>$x_1$ | \input{f} *y*"]])
    assert r"\<b\>\$x_1\$ \| \\input{f} \*y\*" in table.markdown()
    assert r"\$x\_1\$ \textbar{} \textbackslash{}input\{f\}" in table.latex()
    assert "&lt;b&gt;<span>$</span>x_1" in table._repr_html_()


def test_control_characters_are_shown_not_obeyed():
    assert printable("a\x1b[2Jé\n") == r"a\x1b[2Jé\n"
    assert "\x1b" not in Table(["\x1b"], [["\x1b"]]).text()


def test_a_rounded_zero_has_no_sign():
    assert Table(["x"], [[-1e-9]]).text().split() == ["x", "0.0000"]


def test_the_ending_chooses_the_format_and_others_files_are_kept(tmp_path):
    TABLE.save(tmp_path / "t.md")
    TABLE.save(tmp_path / "t.md")
    assert (tmp_path / "t.md").read_text("utf-8") == TABLE.markdown() + "\n"
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(DenotaError, match="it exists"):
        TABLE.save(tmp_path / "thesis.tex")
    assert (tmp_path / "thesis.tex").read_text() == "mine"
    with pytest.raises(DenotaError, match="ends in one of"):
        TABLE.save(tmp_path / "t.xlsx")

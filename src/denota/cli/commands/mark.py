"""`denota mark SHEET [ANSWERS...] [-o marks.csv]`"""

import argparse
from pathlib import Path

from denota.cli.common import add_json, positive, print_json, print_notes
from denota.files.tables import check_table_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", metavar="SHEET", help="the exercises, with their keys")
    parser.add_argument(
        "answers",
        nargs="*",
        type=Path,
        metavar="ANSWERS",
        help="submissions, or a folder of them; with none, print the sheet for students",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="save the marks and comments (.csv), or the sheet for students (.txt, .tex, .svg)",
    )
    parser.add_argument(
        "--time-limit",
        type=positive,
        default=10,
        metavar="SECONDS",
        help="for loading a student's rules, and for each query (default: 10)",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import load_sheet

    if args.output and args.answers:
        check_table_file(args.output)
    with load_sheet(args.sheet, args.time_limit) as sheet:
        if not args.answers:
            if args.output:
                sheet.save(args.output)
                print_notes([f"saved the questions, without their keys, in {args.output}"])
            if args.json:
                questions = [question._asdict() for question in sheet.questions]
                print_json({"handout": sheet.handout(), "questions": questions})
            elif not args.output:
                print(sheet.handout())
            return
        first, *others = args.answers
        if is_class := bool(others) or first.is_dir():
            ignoring = [args.output] if args.output else []
            results = sheet.mark_folder(args.answers if others else first, ignoring)
        else:
            results = [sheet.mark(first)]
    if args.output:
        sheet.table(results).save(args.output)
        print_notes([f"saved the marks and comments in {args.output}"])
    if args.json:
        print_json({"submissions": [marked.to_json() for marked in results]})
    else:
        print(sheet.table(results, comments=False).text() if is_class else results[0])

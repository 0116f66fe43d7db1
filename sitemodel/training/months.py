"""Write `data/months.txt` from the Unicode CLDR, as Babel ships it.

python -m sitemodel.training.months
"""

from pathlib import Path

from babel import Locale

from sitemodel.page.calendars import month_key

LANGUAGES = (
    "af am ar ar_DZ ar_MA ar_SY az be bg bn bs ca cs cy da de de_AT el en en_GB es es_PE et eu fa "
    "fi fil fo fr ga gl gu ha he hi hr hu hy id ig is it ka kk km kn ky lb lt lv mk ml mr ms mt my "
    "nb ne nl nn no pa pl ps pt ro ru si sk sl so sq sr sr_Latn sv sw ta te tg th tr uk ur uz xh "
    "yo zu"
).split()
HEADER = """\
# Month names from the Unicode CLDR (Copyright Unicode, Inc.; Unicode License v3,
# https://www.unicode.org/license.txt). Written by sitemodel.training.months.
"""


def main() -> None:
    names: dict[str, list[set[str]]] = {}
    for code in LANGUAGES:
        months = names.setdefault(code.partition("_")[0], [set() for _ in range(12)])
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in Locale.parse(code).months[context][width].items():
                    key = month_key(name)
                    if len(key) > 1 and not any(map(str.isdigit, key)):
                        months[number - 1].add(key)
    lines = [
        " ".join([language, *(",".join(sorted(month)) for month in months)]) + "\n"
        for language, months in names.items()
    ]
    path = Path(__file__).parents[1] / "data" / "months.txt"
    path.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()

"""`python -m triapon_site.translations update|check [LANGUAGE…]`"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from babel import localedata
from babel.messages.pofile import PoFileError

from triapon_site.translations import extraction
from triapon_site.translations.catalogues import Catalogue

ROOT = Path(__file__).parents[2]


def main(arguments: Sequence[str], root: Path = ROOT) -> int:
    parser = ArgumentParser(prog="python -m triapon_site.translations")
    parser.add_argument(
        "action",
        choices=["update", "check"],
        help="`update` extracts, merges and compiles; `check` writes nothing, and fails on any fault",
    )
    parser.add_argument("languages", nargs="*", help="left out, all that have a folder")
    options, folder = parser.parse_args(arguments), root / "triapon_site" / "locale"
    languages = options.languages or sorted(path.parent.name for path in folder.glob("*/LC_MESSAGES"))
    if unknown := [each for each in languages if not localedata.exists(each)]:
        parser.error(f"{unknown[0]} is not a language's code")
    status = 0
    for domain in extraction.DOMAINS:
        template = extraction.template(root, domain)
        for language in languages:
            place = f"{language}/{domain}.po"
            try:
                catalogue = Catalogue(folder, language, domain)
            except (PoFileError, UnicodeError) as error:
                print(f"{place} cannot be read, and is left as it is: {error}")
                status = 1
                continue
            if options.action == "update":
                catalogue.update(template)
            faults = list(catalogue.faults(template))
            if options.action == "check" and faults:
                print(*(f"{place}: {fault}" for fault in faults), sep="\n")
                status = 1
            print(f"{place}: {len(template)} messages, {len(faults)} to mend")
    return status

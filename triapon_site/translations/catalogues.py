"""One language's catalogue of one domain: the .po that people edit, and the .mo that the site reads."""

import gettext
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from triapon_site.translations import placeholders

# Babel's own header has dates and its version, which would change with each run.
_HEADER = r"""# Model-made. docs/languages.md says how to correct it.
msgid ""
msgstr ""
"Language: {language}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: {plural_forms}\n"

"""
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)

Key = tuple[str, tuple[str, ...]]


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _entries(catalog: Catalog) -> dict[Key, Message]:
    return {(message.context or "", _forms(message.id)): message for message in catalog if message.id}


def _order(message: Message) -> tuple[object, ...]:
    """Sentences by their codes, and the rest by file, so that what is read together stands together."""
    return not message.context, message.context or message.locations[0][0], _forms(message.id)


def _is_translated(message: Message) -> bool:
    return all(_forms(message.string)) and not message.fuzzy


def _contents(compiled: bytes) -> dict[object, str]:
    return dict(gettext.GNUTranslations(BytesIO(compiled))._catalog) | {"": ""}  # type: ignore[attr-defined]


class Catalogue:
    def __init__(self, folder: Path, language: str, domain: str) -> None:
        """Raises PoFileError."""
        self.language = language
        self.source = folder / language / "LC_MESSAGES" / f"{domain}.po"
        self.compiled = self.source.with_suffix(".mo")
        written = self.source.read_bytes() if self.source.exists() else b""
        self.entries = _entries(read_po(BytesIO(written), locale=language, abort_invalid=True))

    def _empty(self) -> Catalog:
        return Catalog(self.language, creation_date=_NO_DATE, revision_date=_NO_DATE, fuzzy=False)

    def _faults(self, message: Message) -> list[str]:
        forms, count = _forms(message.string), self._empty().num_plurals if message.pluralizable else 1
        if len(forms) != count:
            return [f"it needs {count} forms"]
        return placeholders.faults(_forms(message.id), forms, is_wording=bool(message.context))

    def _compile(self) -> bytes:
        """Without what would fail or mislead on a page. Its reader gets the English."""
        sound, output = self._empty(), BytesIO()
        for message in self.entries.values():
            if _is_translated(message) and not self._faults(message):
                sound.add(message.id, message.string, context=message.context)
        write_mo(output, sound)
        return output.getvalue()

    def _is_compiled(self) -> bool:
        return self.compiled.exists() and _contents(self.compiled.read_bytes()) == _contents(self._compile())

    def update(self, template: Catalog) -> None:
        """A sentence whose English has changed under its code keeps its translation, marked fuzzy."""
        merged, by_code = (
            self._empty(),
            {(code, len(english)): old for (code, english), old in self.entries.items() if code},
        )
        for (code, english), new in sorted(_entries(template).items(), key=lambda entry: _order(entry[1])):
            same = self.entries.get((code, english))
            old = same or by_code.get((code, len(english)))
            blank = ("",) * merged.num_plurals if new.pluralizable else ""
            added = merged.add(
                new.id,
                old.string if old else blank,
                new.locations,
                auto_comments=new.auto_comments,
                user_comments=old.user_comments if old else (),
                context=new.context,
            )
            # Without `python-format`, under which editors would refuse a declined colour.
            added.flags = {"fuzzy"} if old and any(_forms(old.string)) and (old.fuzzy or not same) else set()
        self.entries, body = _entries(merged), BytesIO()
        write_po(body, merged, width=0, omit_header=True, include_lineno=False)
        header = _HEADER.format(language=self.language, plural_forms=merged.plural_forms)
        self.source.parent.mkdir(parents=True, exist_ok=True)
        self.source.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")
        if not self._is_compiled():
            self.compiled.write_bytes(self._compile())

    def faults(self, template: Catalog) -> Iterator[str]:
        wanted = _entries(template)
        for key in {**wanted, **self.entries}:
            message = self.entries.get(key)
            if key not in wanted:
                found = ["stale: the source no longer has it"]
            elif message is None or not all(_forms(message.string)):
                found = ["missing"]
            else:
                found = ["fuzzy: its English has changed"] if message.fuzzy else self._faults(message)
            yield from (f"{key[0] or key[1][0]!r}: {fault}" for fault in found)
        if not self._is_compiled():
            yield f"{self.compiled.name} is not up to date"

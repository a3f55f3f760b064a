"""What players are told. A sentence is a code with values until it is shown: see docs/text.md."""

from games.text.sentences import (
    Plural,
    Sentence,
    Text,
    Wording,
    all_of,
    as_label,
    as_sentence,
    comma_list,
    one_of,
    paragraph,
    paragraphs,
    punctuated,
)
from games.text.storage import from_json, to_json

__all__ = [
    "Plural",
    "Sentence",
    "Text",
    "Wording",
    "all_of",
    "as_label",
    "as_sentence",
    "comma_list",
    "from_json",
    "one_of",
    "paragraph",
    "paragraphs",
    "punctuated",
    "to_json",
]

"""A Twitter (X) archive: JSON behind a line of JavaScript. A post is a document."""

import json
import re
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.records import fields_of
from explorer.corpus.tables import record_documents
from explorer.corpus.written_dates import YEAR_FIRST, read_date
from explorer.errors import InputError

_POSTS = ("tweet", "tweets", "deleted_tweets", "community_tweet")
_ASSIGNMENT = r"window\.YTD\.(\w+)\.part\d+\s*=|Grailbird\.data\.(tweets)_\w+\s*="


def read(file: File, reading: Reading) -> Iterator[Document]:
    source = reading.text(file)
    assignment = re.search(_ASSIGNMENT, source[:1000])
    if assignment is None or (assignment[1] or assignment[2]) not in _POSTS:
        raise InputError("it is a part of a Twitter archive that holds no posts of its owner")
    with parsing("a Twitter archive"):
        posts = [
            _record(entry.get("tweet", entry))
            for entry in json.loads(source[assignment.end() :], strict=False)
        ]
    return record_documents(file.name, iter(posts), reading, "text")


def _record(post: dict[str, Any]) -> dict[str, str]:
    text = post.get("full_text") or post.get("text", "")
    without_time = re.sub(r"[\d:]{8} \+\d{4}", "", post.get("created_at", ""))
    about = {
        "date": read_date(without_time, YEAR_FIRST),
        "kind": _kind(post, text),
        "language": post.get("lang"),
        "likes": post.get("favorite_count"),
    }
    return fields_of(about | {"text": re.sub(r"^RT @\w+: ", "", text)})


def _kind(post: dict[str, Any], text: str) -> str:
    if text.startswith("RT @"):
        return "repost"
    return "reply" if post.get("in_reply_to_screen_name") else "post"


FORMAT = Format("twitter", "Twitter archive", read, begins(_ASSIGNMENT))

"""The review widget: it answers its page's requests with the steps of a `Reviewer`."""

import json
import re
import unicodedata
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools, Strings
from lsp_core.errors import InputError
from lsp_core.storage import PathLike
from lsp_core.terms.contexts import LONGER_TERMS, direction_of, lines_of
from lsp_core.terms.decision_file import ACCEPTED, REJECTED, TEXT_FIELDS
from lsp_core.terms.reviewing import Reviewer, TermId, term_id
from lsp_core.text.cleaning import ARABIC_MARKS
from lsp_core.text.corpus import Corpus

try:
    from anywidget import AnyWidget
except ImportError as error:
    raise ImportError("The review widget needs anywidget: install lsp-core with its extra, lsp-core[book].") from error

Message = dict[str, Any]

CONTEXT_WIDTH = 300
_MARKS = re.compile(f"[\u0300-\u036f{ARABIC_MARKS}]")
_TABS = {"undecided": "", "accepted": ACCEPTED, "rejected": REJECTED}


def review(
    terms: pd.DataFrame, corpus: Corpus, path: PathLike = "decisions.csv", *, target_lang: str | None = None
) -> "Review":
    """A widget to accept, reject and annotate `terms` in JupyterLab. End a cell with it to show it.

    Each step is saved at once in the CSV file `path`, and an existing file is resumed. What is still undecided is
    ranked again after each decision. `target_lang` is the language code of the translations that you type.

    The result also works from Python: `accepted` and `terms` give tables for `write_terms`, and `accept`, `reject`,
    `reset`, `edit`, `split`, `join` and `undo` take the widget's steps.
    """
    return Review(terms, corpus, path, target_lang)


class Review(Reviewer, AnyWidget):
    """A review of a table of terms; see `review`.

    Terms and text travel in messages and never as widget state, so a saved notebook holds none of them.
    """

    _esm = (Path(__file__).parent / "widget.js").read_text(encoding="utf-8")
    _css = (Path(__file__).parent / "widget.css").read_text(encoding="utf-8")
    _quiet = True  # while the page knows of a step already

    def __init__(self, terms: pd.DataFrame, corpus: Corpus, path: PathLike, target_lang: str | None = None) -> None:
        Reviewer.__init__(self, terms, corpus, path, target_lang)
        AnyWidget.__init__(self)
        self._quiet = False
        self.on_msg(self._reply)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {name}" for name, count in self._counts().items())
        return f"Review in {self.path.name}: {counts}"

    def _changed(self) -> None:
        if not self._quiet:
            self.send({"changed": True})

    def _reply(self, _widget: object, request: Message, _buffers: object) -> None:
        self.send(self.answer(request))
        if self._table.keys:
            _ = self._rerank  # built while the first term is being read, so the first decision does not wait

    def answer(self, request: Message) -> Message:
        """Take the step that the page asks for, if any, and describe what it should show."""
        answer = {"view": request["view"], "number": request["number"]}
        with self._turn:
            self._quiet = True
            try:
                self._refresh()
                request = request | self._act(request)
            except InputError as error:
                answer["problem"] = str(error)
                request = request | {"advance": False}
            finally:
                self._quiet = False
            current = self._place(request["current"])
            if "keep" in request:
                current, listed = self._list(request, current)
                answer |= listed
            answer["detail"] = None if current is None else self._detail(current, request["chosen"], request["lines"])
        return answer

    def _act(self, request: Message) -> Message:
        """Take a step, and say how it changes what the page asked to see."""
        action, term = request.get("action"), _decoded(request.get("id"))
        shown: list[TermId] = []
        if request.get("typed"):
            self.accept(request["typed"])
            shown = [term_id(self._entry(request["typed"])[0])]
        elif action in ("accept", "reject", "reset"):
            getattr(self, action)(term)
        elif action == "edit" and request["field"] == "target_lang":
            with self._changing():
                self._set_target_lang(request["text"].strip())
        elif action == "edit":
            self.edit(term, **{"preferred" if request["field"] == "term" else request["field"]: request["text"]})
        elif action == "join":
            self.join(term, _decoded(request["other"]))
        elif action == "split":
            self.split(term, request["spellings"])
            shown = [term_id(part) for part in self._history[-1][1]]
        elif action == "undo":
            before, after = self._history[-1] if self._history else ([], [])
            self.undo()
            shown = [(key, one) for it in (*before, *after) for key in it.keys or [""] for one in it.variants]
        if not shown:
            return {}
        ids, keep = [json.dumps(one) for one in shown], request["keep"]
        # The terms that the step touched are shown together, where the first of them, or else the cursor, stood.
        at = next((keep.index(one) for one in (*ids, request["current"]) if one in keep), 0)
        return {"keep": [*keep[:at], *ids, *keep[at:]], "current": ids[0], "chosen": []}

    # The list

    def _place(self, encoded: str | None) -> int | None:
        return None if encoded is None else self._find(_decoded(encoded))

    def _statuses(self) -> tuple[Strings, Bools]:
        """Each place's status, and whether it is listed: a decision stands for the rows that it covers."""
        decided = np.array([decision.status for decision in self._stored.decisions], dtype="U8")
        statuses = np.append(np.zeros(len(self._table.keys), "U8"), decided)
        listed = np.ones(len(statuses), bool)
        listed[[row for row, _ in self._owners]] = False
        return statuses, listed

    def _counts(self) -> dict[str, int]:
        statuses, listed = self._statuses()
        return {tab: int((listed & (statuses == status)).sum()) for tab, status in _TABS.items()}

    def _list(self, request: Message, current: int | None) -> tuple[int | None, Message]:
        kept = list(dict.fromkeys(place for one in request["keep"] if (place := self._place(one)) is not None))
        statuses, wanted = self._statuses()
        if request["tab"] in _TABS:
            wanted &= statuses == _TABS[request["tab"]]
        scores, query = self._scores(), " ".join(request["query"].split())
        like = self._place(request.get("like"))
        if query or like is not None:
            fit = self._fit(query) if query or like is None else self._likeness(like)
            wanted &= fit > 0
            scores = np.tanh(scores / 1e6) / 2 + fit  # the fit first, then the usual order
        wanted[kept if like is None else [*kept, like]] = False
        waiting = np.flatnonzero(wanted)
        places = kept + waiting[_best(scores[waiting], request["more"])].tolist()
        if current not in places:
            current = places[0] if places else None
        elif request.get("advance"):
            current = places[min(places.index(current) + 1, len(places) - 1)]
        return current, {
            "rows": [self._row(place) for place in places],
            "current": None if current is None else self._row(current)["id"],
            "more": len(waiting) > request["more"],
            "addable": bool(query) and self._find(query) is None,
            "counts": self._counts(),
            "undoable": bool(self._history),
            "direction": direction_of(self._index.corpus),
            "file": self.path.name,
        }

    @cached_property
    def _searchable(self) -> list[str]:
        return _plain("\0".join(f"\n{chr(10).join(spellings)}\n" for spellings in self._table.variants)).split("\0")

    def _texts(self) -> list[str]:
        """For each place, what a search looks in: one spelling or translation a line."""
        own = [_plain("\n".join(["", it.term, *it.variants, it.translation, ""])) for it in self._stored.decisions]
        return self._searchable[: len(self._table.keys)] + own

    def _fit(self, query: str) -> np.ndarray:
        """2 for a term that is spelled as the query, 1 for one that holds it."""
        part = _plain(query)
        whole = f"\n{part}\n"
        return np.array([(part in text) and 1 + (whole in text) for text in self._texts()], dtype=float)

    def _likeness(self, place: int) -> np.ndarray:
        """How likely each term is to be a variant of this one: by the share of word beginnings in common."""
        decision = self._at(place)[0]
        beginnings = {word[:5] for key in decision.keys for word in _plain(key).split()}
        acronym = f"\n{_plain(self._index.acronym(decision.keys, decision.variants))}\n"
        texts = self._texts()
        shared = np.sum([[word in text for text in texts] for word in beginnings], axis=0)
        words = np.array([text.count(" ", 0, text.index("\n", 1)) + 1 for text in texts])
        overlap = np.rint(20 * shared / np.maximum(words + len(beginnings) - shared, 1))
        return overlap + 100 * np.array([len(acronym) > 2 and acronym in text for text in texts])

    def _row(self, place: int) -> Message:
        decision, _ = self._at(place)
        described = {name: getattr(decision, name) for name in ("term", "status", "translation")}
        return {"id": json.dumps(term_id(decision)), "frequency": decision.frequency, **described}

    # One term

    def _detail(self, place: int, chosen: list[str], count: int) -> Message:
        decision, claim = self._at(place)
        corpus, table = self._index.corpus, self._table
        spans, spellings = self._index.uses(decision.keys, decision.variants)
        uses = Counter(spellings.tolist())
        shown = spans[np.isin(spellings, chosen)] if uses.keys() & chosen else spans
        lines = lines_of(corpus, shown[:count], CONTEXT_WIDTH, on_screen=True)
        runs = [f" {key} " for key in decision.keys]
        longer = [row for run in runs for row, key in enumerate(self._padded_keys) if run in key and run != key]
        places = (self._owners.get((row, table.variants[row][0]), row) for row in sorted(longer))
        return {
            **self._row(place),
            **{name: getattr(decision, name) for name in TEXT_FIELDS},
            "target_lang": self._stored.target_lang,
            "frequency": len(spans),
            "documents": self._index.documents(spans),
            "known": "known" in table.frame and bool(table.frame["known"].iloc[list(claim)].any()),
            "acronym": self._index.acronym(decision.keys, decision.variants),
            "variants": [[spelling, uses[spelling]] for spelling in decision.variants],
            "longer": [self._row(other) for other in [*dict.fromkeys(places)][:LONGER_TERMS] if other != place],
            "lines": [[corpus.names[document], *texts] for document, *texts in lines],
            "line_count": len(shown),
        }

    @cached_property
    def _padded_keys(self) -> list[str]:
        return [f" {key} " for key in self._table.keys]


def _decoded(encoded: str | None) -> TermId:
    key, spelling = json.loads(encoded) if encoded else ("", "")
    return key, spelling


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    """The positions of the `count` highest scores, in order, without sorting the rest."""
    if not 0 < count < len(scores):
        return np.argsort(-scores, kind="stable")[:count]
    contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return contenders[np.argsort(-scores[contenders], kind="stable")[:count]]


def _plain(text: str) -> str:
    """Without case, accents or vowel marks, as people type a search."""
    return _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")

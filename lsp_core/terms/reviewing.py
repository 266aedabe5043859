"""What a reviewer can do to a table of terms. Each step reads the decisions file afresh and ends on disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import RLock

import numpy as np
import pandas as pd

from lsp_core.arrays import Bools, Floats, Ints
from lsp_core.errors import InputError
from lsp_core.storage import PathLike, check_output
from lsp_core.terms.contexts import index_for
from lsp_core.terms.decision_file import (
    ACCEPTED,
    LANGUAGE_CODE,
    REJECTED,
    TEXT_FIELDS,
    Decision,
    DecisionFile,
    clean_text,
    locked,
    read_decisions,
)
from lsp_core.terms.decisions import Claim, TermTable, spellings_of
from lsp_core.text.corpus import Corpus
from lsp_core.text.formats.plain import opening

# A key and a spelling name one term even where two are spelled alike, and still name it after an edit.
TermId = tuple[str, str]
Term = str | TermId
Decisions = Sequence[Decision]


def term_id(decision: Decision) -> TermId:
    return (*decision.keys, "")[0], decision.variants[0]


class Reviewer:
    """The steps of a review. A term is named by any of its spellings."""

    def __init__(self, terms: pd.DataFrame, corpus: Corpus, path: PathLike, target_lang: str | None = None) -> None:
        self._index = index_for(terms, corpus)
        self._table = TermTable(terms, corpus)
        check_output(path, corpus.sources)
        self.path = Path(path).expanduser().absolute()
        if self.path.suffix.lower() != ".csv":
            raise InputError(f"Decisions are stored as CSV; give a name that ends in .csv, not {self.path.name}.")
        self._turn = RLock()  # JupyterLab answers a widget on another thread than a running cell's
        self._history: list[tuple[Decisions, Decisions]] = []
        self._content: bytes | None = None
        self._ranking: Floats | None = None
        self._hold(DecisionFile(self.path, corpus.lang))
        with self._changing():
            if target_lang:
                self._set_target_lang(target_lang)
            if not self._content:
                self._save(self._stored)

    @property
    def terms(self) -> pd.DataFrame:
        """The whole table with the decisions so far, as `apply_decisions` gives it."""
        with self._turn:
            self._refresh()
            return self._table.decided(self._stored, self._claims)

    @property
    def accepted(self) -> pd.DataFrame:
        """The accepted terms: the glossary, ready for `write_terms`."""
        terms = self.terms
        return terms[terms["status"] == ACCEPTED].reset_index(drop=True)

    def accept(self, term: Term) -> None:
        """Accept a term. One that the table lacks is added."""
        with self._changing():
            if isinstance(term, str) and clean_text(term) and self._find(term) is None:
                self._step([], [self._added(" ".join(clean_text(term).split()))])
            else:
                self._revise(term, lambda decision: [decision._replace(status=ACCEPTED)])

    def reject(self, term: Term) -> None:
        """Reject a term."""
        with self._changing():
            self._revise(term, lambda decision: [decision._replace(status=REJECTED)])

    def reset(self, term: Term) -> None:
        """Make a term undecided again. Its translation, definition and note stay."""
        with self._changing():
            self._revise(term, lambda decision: [decision._replace(status="")])

    def edit(
        self,
        term: Term,
        *,
        preferred: str | None = None,
        translation: str | None = None,
        definition: str | None = None,
        note: str | None = None,
    ) -> None:
        """Set a term's preferred form, translation, definition or note. An empty string clears one."""
        given = {"term": preferred, "translation": translation, "definition": definition, "note": note}
        texts = {name: clean_text(str(text)) for name, text in given.items() if text is not None}

        def edited(decision: Decision) -> Decisions:
            decision = decision._replace(**texts)  # type: ignore[arg-type]
            return [decision._replace(term=" ".join(decision.term.split()) or decision.variants[0])]

        with self._changing():
            self._revise(term, edited)

    def split(self, term: Term, spellings: str | Iterable[str]) -> None:
        """Make some of a term's spellings a term of their own. What was decided stays with the preferred form."""
        chosen = {spellings} if isinstance(spellings, str) else set(spellings)

        def parts(whole: Decision) -> Decisions:
            if not chosen or not chosen < set(whole.variants):
                raise InputError(f"To split {whole.term!r}, choose some but not all of: {', '.join(whole.variants)}.")
            leaving = set(whole.variants) - chosen if whole.term in chosen else chosen
            kept = tuple(spelling for spelling in whole.variants if spelling not in leaving)
            left = tuple(spelling for spelling in whole.variants if spelling in leaving)
            new = Decision(left[0], variants=left, keys=whole.keys, pos=whole.pos)
            return [self._recounted(whole._replace(variants=kept)), self._recounted(new)]

        with self._changing():
            self._revise(term, parts)

    def join(self, term: Term, other: Term) -> None:
        """Make `other` a variant of `term`. The translations, definitions and notes of both are kept."""
        with self._changing():
            (first, first_stored), (second, second_stored) = self._entry(term), self._entry(other)
            if first == second:
                raise InputError(f"{first.term!r} cannot be joined to itself; choose another term.")

            def both(name: str) -> str:
                return "; ".join(filter(None, dict.fromkeys([getattr(first, name), getattr(second, name)])))

            joined = first._replace(
                status=first.status or second.status,
                variants=tuple(dict.fromkeys(first.variants + second.variants)),
                keys=tuple(dict.fromkeys(first.keys + second.keys)),
                frequency=first.frequency + second.frequency,
                extra=tuple(sorted(dict(second.extra + first.extra).items())),
                **{name: both(name) for name in TEXT_FIELDS},
            )
            self._step([*first_stored, *second_stored], [joined])

    def undo(self) -> None:
        """Take back this review's last step."""
        with self._changing():
            if not self._history:
                raise InputError("There is no step to undo; to take back an earlier decision, use reset.")
            before, after = self._history[-1]
            untouched = all(decision in self._stored.decisions for decision in after)
            if untouched:
                self._swap(after, before)
            self._history.pop()
            if not untouched:
                raise InputError(f"{after[0].term!r} was changed elsewhere since, so that step cannot be undone.")

    def _added(self, term: str) -> Decision:
        return Decision(term, ACCEPTED, variants=(term,), frequency=len(self._index.search(term)))

    def _recounted(self, part: Decision) -> Decision:
        held = {self._table.keys[row] for row, _ in self._table.places(part.variants)}
        keys = tuple(key for key in part.keys if key in held) or part.keys
        return part._replace(keys=keys, frequency=len(self._index.uses(keys, part.variants)[0]))

    def _set_target_lang(self, code: str) -> None:
        if not isinstance(code, str) or (code and not LANGUAGE_CODE.fullmatch(code)):
            raise InputError(f"{code!r} is not a language code; give one such as es or pt-BR.")
        if code.lower() == self._stored.lang:
            raise InputError(f"The documents are already in {code!r}; give the language of your translations.")
        self._save(replace(self._stored, target_lang=code))

    # Finding a term

    def _find(self, term: Term) -> int | None:
        """A term's place: the table's rows come first, then the stored decisions."""
        table = self._table
        if isinstance(term, str):
            typed = " ".join(clean_text(term).split())
            if typed in self._by_term:
                return self._by_term[typed]
            places = table.places([typed])
            places.sort(key=lambda place: (place[1] != typed, table.variants[place[0]][0] != place[1]))
            if not places and typed in table.terms:  # respelled in the table itself
                row = table.terms.index(typed)
                places = [(row, table.variants[row][0])]
            if not places:
                known = enumerate(self._stored.decisions, len(table.keys))
                folded = typed.casefold()
                return next((at for at, it in known if folded in map(str.casefold, (it.term, *it.variants))), None)
        elif term in self._by_id:
            return self._by_id[term]
        else:
            places = [place for place in table.places([term[1]]) if (table.keys[place[0]], place[1]) == term]
        return self._owners.get(places[0], places[0][0]) if places else None

    def _at(self, place: int) -> tuple[Decision, Claim]:
        """The term at a place, with its spellings and frequency as the table now has them."""
        table = self._table
        if (number := place - len(table.keys)) < 0:
            variants = table.variants[place]
            described = (tuple(variants), (table.keys[place],), table.frequency[place], table.pos[place])
            blank = Decision(table.terms[place], "", "", "", "", *described)
            return blank._replace(**table.texts([place])), {place: variants}  # type: ignore[arg-type]
        decision, claim = self._stored.decisions[number], self._claims[number]
        current = decision._replace(
            variants=tuple(dict.fromkeys([*decision.variants, *spellings_of(decision, claim)])),
            keys=tuple(dict.fromkeys([*decision.keys, *(table.keys[row] for row in claim)])),
            frequency=self._sizes[number][0],
        )
        return current, claim

    def _entry(self, term: Term) -> tuple[Decision, Decisions]:
        """A term as it stands, and its decision in the file, if it has one."""
        if not isinstance(term, str | tuple) or (place := self._find(term)) is None:
            raise InputError(f"There is no term {term!r:.80} in this review; give one as the table spells it.")
        number = place - len(self._table.keys)
        return self._at(place)[0], [self._stored.decisions[number]] if number >= 0 else []

    # Ranking

    @cached_property
    def _rerank(self) -> Callable[[Ints, Bools], Floats]:
        from lsp_core.terms.reranking import Reranker

        return Reranker(self._table.frame).scores

    def _scores(self) -> Floats:
        """For each place, how early its term should be shown."""
        if self._ranking is None:
            pairs = list(zip(self._stored.decisions, self._claims, strict=True))
            judged = [(row, it.status == ACCEPTED) for it, claim in pairs if it.status for row in claim]
            if judged:
                rows, accepted = map(np.array, zip(*judged, strict=True))
                scores = self._rerank(rows, accepted)
            else:
                scores = -np.arange(len(self._table.keys), dtype=float)
            self._ranking = np.append(scores, [scores[min(claim)] if claim else -np.inf for claim in self._claims])
        return self._ranking

    # Reading and writing

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._turn, locked(self.path):
            self._refresh()
            yield
        self._changed()

    def _changed(self) -> None:
        """Called after each step."""

    def _refresh(self) -> None:
        """Take in what another review or a spreadsheet has saved. A file that has vanished is written again."""
        if self.path.exists() and (content := self._bytes()) != self._content:
            stored = read_decisions(self.path, self._stored.lang)
            self._hold(replace(stored, target_lang=stored.target_lang or self._stored.target_lang))
            self._content = content

    def _bytes(self) -> bytes:
        with opening(self.path):
            return self.path.read_bytes()

    def _revise(self, term: Term, revised: Callable[[Decision], Decisions]) -> None:
        decision, stored = self._entry(term)
        if (after := revised(decision)) != [decision]:
            self._step(stored, after)

    def _step(self, before: Decisions, after: Decisions) -> None:
        self._swap(before, after)
        self._history.append((before, after))

    def _swap(self, old: Decisions, new: Decisions) -> None:
        decisions = list(self._stored.decisions)
        place = min(map(decisions.index, old), default=len(decisions))
        for decision in old:
            decisions.remove(decision)
        decisions[place:place] = new
        self._save(replace(self._stored, decisions=tuple(decisions)))

    def _save(self, stored: DecisionFile) -> None:
        self._content = stored.write()
        self._hold(stored)

    def _hold(self, stored: DecisionFile) -> None:
        self._stored = stored
        self._claims = self._table.claims(stored.decisions)
        self._sizes = self._table.sizes(stored.decisions, self._claims)
        places = range(len(self._table.keys), len(self._table.keys) + len(stored.decisions))
        self._by_id = dict(zip(map(term_id, stored.decisions), places, strict=True))
        self._by_term = {decision.term: place for decision, place in zip(stored.decisions, places, strict=True)}
        self._owners = {
            (row, spelling): place
            for claim, place in zip(self._claims, places, strict=True)
            for row, spellings in claim.items()
            for spelling in spellings
        }
        self._ranking = None

"""Match stored decisions to the rows of a table of terms, which may come from a later extraction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd

from lsp_core.storage import PathLike
from lsp_core.terms.contexts import check_terms, index_for
from lsp_core.terms.decision_file import ACCEPTED, TEXT_FIELDS, Decision, DecisionFile, read_decisions
from lsp_core.text.corpus import Corpus

# The rows that one decision covers, each with the spellings of it that the decision holds.
Claim = dict[int, list[str]]


def apply_decisions(terms: pd.DataFrame, path: PathLike) -> pd.DataFrame:
    """The table `terms` with the decisions that `review` stored in `path`.

    Adds the columns `status` ("accepted", "rejected" or ""), `translation`, `note` and `definition`, and applies
    preferred forms, splits and joins. Decisions are matched by spelling, so `terms` may come from a larger corpus or
    from other options than the table that was reviewed. The table's own translations, notes and definitions stay
    wherever a decision gives none.

    Accepted terms that the table lacks come last, with no scores. A joined term has the scores of its best row, and
    the parts of a split term share theirs. All these are counted again in the table's corpus; for a table that was
    pickled or came from `extract_terms_from_files`, their `frequency` and `documents` are estimates.
    """
    table = TermTable(terms)
    stored = read_decisions(path, table.lang)
    return table.decided(stored, table.claims(stored.decisions))


class TermTable:
    """A table of terms, with its rows at hand by spelling and by key."""

    def __init__(self, terms: pd.DataFrame, corpus: Corpus | None = None) -> None:
        check_terms(terms)
        self.corpus = corpus or getattr(terms.attrs.get("sources"), "corpus", None)
        self.frame = terms.reset_index(drop=True)
        self.lang: str = terms.attrs.get("lang", "")
        self.terms: list[str] = terms["term"].tolist()
        self.keys: list[str] = terms["key"].tolist()
        self.variants: list[list[str]] = terms["variants"].tolist()
        self.frequency: list[int] = terms["frequency"].tolist()
        self.documents: list[int] = terms.get("documents", terms["frequency"]).tolist()
        self.pos: list[str] = terms["pos"].fillna("").tolist() if "pos" in terms else [""] * len(terms)
        self.own_texts = {name: terms[name].fillna("").astype(str).tolist() for name in TEXT_FIELDS if name in terms}
        self.row_of_key = dict(zip(self.keys[::-1], range(len(terms) - 1, -1, -1), strict=True))
        self._counted: dict[tuple[tuple[str, ...], tuple[str, ...]], tuple[int, int]] = {}
        self._places: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for row, spellings in enumerate(self.variants):
            for spelling in spellings:
                self._places[spelling.casefold()].append((row, spelling))

    def places(self, spellings: Iterable[str]) -> list[tuple[int, str]]:
        """The rows that hold any of `spellings` in any case, each with the spelling as it stands there."""
        return [place for spelling in spellings for place in self._places.get(spelling.casefold(), ())]

    def texts(self, rows: Collection[int]) -> dict[str, str]:
        """The translation, definition and note that the table itself gives these rows."""
        return {name: "; ".join(filter(None, (texts[row] for row in rows))) for name, texts in self.own_texts.items()}

    def claims(self, decisions: Sequence[Decision]) -> list[Claim]:
        """What each decision covers. A spelling that none has seen goes with its row's commonest known spelling."""
        owners: dict[int, dict[str, tuple[bool, int]]] = defaultdict(dict)
        for number, decision in enumerate(decisions):
            for row, spelling in self._matches(decision):
                # Where two decisions name one spelling, the one made under this key wins, and then the later one.
                bid = (self.keys[row] in decision.keys, number)
                owners[row][spelling] = max(bid, owners[row].get(spelling, bid))
        claims: list[Claim] = [{} for _ in decisions]
        for row in sorted(owners):
            known = owners[row]
            main = next(known[spelling] for spelling in self.variants[row] if spelling in known)
            for spelling in self.variants[row]:
                claims[known.get(spelling, main)[1]].setdefault(row, []).append(spelling)
        return claims

    def _matches(self, decision: Decision) -> list[tuple[int, str]]:
        found = self.places(decision.variants)
        if not found:
            rows = [self.row_of_key[key] for key in decision.keys if key in self.row_of_key]
            return [(row, self.variants[row][0]) for row in rows]
        if not decision.keys:  # typed by hand: "AIDS" is not also "aids"
            return [(row, spelling) for row, spelling in found if spelling in decision.variants] or found
        own = [(row, spelling) for row, spelling in found if self.keys[row] in decision.keys]
        if not own or len(own) == len(found):
            return found
        # Another key with one of these spellings is a homograph, unless that spelling has moved there and leads it.
        settled = {spelling.casefold() for _, spelling in own}
        moved = [(row, spelling) for row, spelling in found if spelling.casefold() not in settled]
        return own + [(row, spelling) for row, spelling in moved if spelling == self.variants[row][0]]

    def sizes(self, decisions: Sequence[Decision], claims: Sequence[Claim]) -> list[tuple[int, int]]:
        """The frequency of each decision's term, and the number of its documents."""
        seen_in_row: dict[int, int] = defaultdict(int)
        for decision, claim in zip(decisions, claims, strict=True):
            for row in claim:
                seen_in_row[row] += max(decision.frequency, 1)
        sizes = []
        for decision, claim in zip(decisions, claims, strict=True):
            row = next(iter(claim), 0)
            if len(claim) == 1 and len(claim[row]) == len(self.variants[row]):
                sizes.append((self.frequency[row], self.documents[row]))
            elif self.corpus is not None:
                keys = (*decision.keys, *(self.keys[row] for row in claim))
                sizes.append(self._count(self.corpus, keys, tuple(spellings_of(decision, claim))))
            else:
                shares = (self.frequency[row] * max(decision.frequency, 1) / seen_in_row[row] for row in claim)
                frequency = max(round(sum(shares)), len(claim))
                sizes.append((frequency, min(frequency, max((self.documents[row] for row in claim), default=0))))
        return sizes

    def _count(self, corpus: Corpus, keys: tuple[str, ...], variants: tuple[str, ...]) -> tuple[int, int]:
        if (keys, variants) not in self._counted:
            index = index_for(self.frame, corpus)
            spans, _ = index.uses(keys, variants)
            self._counted[keys, variants] = len(spans), index.documents(spans)
        return self._counted[keys, variants]

    def decided(self, stored: DecisionFile, claims: Sequence[Claim]) -> pd.DataFrame:
        """The table, with one row for each decision in place of the rows that it covers."""
        sizes = self.sizes(stored.decisions, claims)
        records = [
            {
                "row": min(claim, default=len(self.frame)),
                "term": decision.term,
                "key": self.keys[min(claim)] if claim else (*decision.keys, decision.term.casefold())[0],
                "variants": spellings_of(decision, claim),
                "frequency": frequency,
                "documents": documents,
                "pos": decision.pos or (self.pos[min(claim)] if claim else ""),
                **{name: getattr(decision, name) for name in ("status", *TEXT_FIELDS)},
                **{name: text for name, text in self.texts(claim).items() if not getattr(decision, name)},
            }
            for decision, claim, (frequency, documents) in zip(stored.decisions, claims, sizes, strict=True)
            if claim or decision.status == ACCEPTED
        ]
        own = {name: pd.array(texts, dtype="str") for name, texts in self.own_texts.items()}
        table = self.frame.assign(status="", **dict.fromkeys(TEXT_FIELDS, "") | own)
        if records:
            edits = pd.DataFrame(records).set_index("row")
            edits["words"] = edits["key"].str.count(" ") + 1
            # Rows past the end are terms that the table lacks.
            edited = pd.concat([table, _blank_row(table)], ignore_index=True).loc[edits.index]
            edited = edited.assign(**{name: edits[name].array for name in edits if name in table})
            untouched = table.drop(index=[row for claim in claims for row in claim])
            table = pd.concat([untouched, edited]).sort_index(kind="stable").reset_index(drop=True)
        table.attrs = dict(self.frame.attrs)
        table.attrs |= {name: code for name in ("lang", "target_lang") if (code := getattr(stored, name))}
        return table


def spellings_of(decision: Decision, claim: Claim) -> list[str]:
    """A term's spellings in the table, best row first, then those that only an earlier review saw."""
    found = list(dict.fromkeys(spelling for spellings in claim.values() for spelling in spellings))
    folded = set(map(str.casefold, found))
    return found + [spelling for spelling in decision.variants if spelling.casefold() not in folded]


def _blank_row(table: pd.DataFrame) -> pd.DataFrame:
    """One row that says nothing, of the table's own types."""
    blanks = {"b": False, "i": 0, "u": 0, "f": np.nan}
    row: dict[str, list[object]] = {
        name: [[] if dtype == np.dtype(object) else blanks.get(dtype.kind, "")] for name, dtype in table.dtypes.items()
    }
    return pd.DataFrame(row).astype(table.dtypes)

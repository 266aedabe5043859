import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsp_core import InputError, mine_rules
from lsp_core.sentences import mining
from tests.sentences import literal


def rows(table):
    return list(table.itertuples(index=False, name=None))


def generated(seed, size, labels=2):
    random = np.random.default_rng(seed)
    chances, codes = random.random((labels, 9)), random.integers(labels, size=size)
    transactions = [{"abcdefghi"[item] for item in np.flatnonzero(random.random(9) < chances[code])} for code in codes]
    return transactions, codes.tolist()


def test_worked_example():
    transactions = [{"a", "b"}, {"a", "b"}, {"a"}, {"b", "c"}, {"c"}]
    table = mine_rules(transactions, ["SPE", "SPE", "SPE", "GEN", "GEN"], min_support=0.2, min_confidence=0.6)
    assert list(table) == ["items", "label", "count", "support", "confidence"]
    assert rows(table) == [
        (("a",), "SPE", 3, 0.6, 1.0),
        (("c",), "GEN", 2, 0.4, 1.0),
        (("a", "b"), "SPE", 2, 0.4, 1.0),
        (("b",), "SPE", 3, 0.6, 2 / 3),
    ]


@pytest.mark.parametrize(("share", "total"), [(0.005, 200), (0.29, 100), (0.07, 100), (0.57, 100)])
def test_support_must_be_more_than_the_threshold(share, total):
    at = round(share * total)
    transactions = [["at"] * (row < at) + ["above"] * (row <= at) for row in range(total)]
    assert mine_rules(transactions, ["x"] * total, min_support=share)["items"].tolist() == [("above",)]


def test_confidence_must_be_more_than_the_threshold():
    assert mine_rules([{"a"}] * 10, [1] * 9 + [0], min_confidence=0.9).empty
    assert len(mine_rules([{"a"}] * 11, [1] * 10 + [0], min_confidence=0.9)) == 1


@given(
    st.integers(0, 10**6),
    st.integers(0, 300),
    st.integers(1, 4),
    st.sampled_from([0, 0.02, 0.1, 0.25]),
    st.sampled_from([0, 0.3, 0.5, 0.75, 0.9]),
    st.integers(1, 6),
)
def test_rules_equal_the_literal_ones_in_order(seed, size, labels, support, confidence, max_items):
    arguments = (*generated(seed, size, labels), support, confidence, max_items)
    assert rows(mine_rules(*arguments)) == literal.rules(*arguments)


@pytest.mark.parametrize("block", [100, 2**17])
def test_first_matches_equal_the_literal_ones(block, monkeypatch):
    monkeypatch.setattr(mining, "_BLOCK_WORDS", block)
    transactions, labels = generated(1, 200)
    expected = literal.rules(transactions, labels, 0.02, 0.8, 4)
    rules = mining.find_rules(mining.encode_transactions(transactions), np.array(labels), 0.02, 0.8, 4)
    assert rows(rules.table(np.arange(2))) == expected
    sentences = [(items - {"c"}) | {"new"} for items in generated(2, 4200)[0]]
    found = mining.first_matches(rules, mining.encode_transactions(sentences))
    assert [expected[row] if row >= 0 else None for row in found] == [
        literal.first_rule(expected, items) for items in sentences
    ]


def test_any_collections_of_any_sortable_items_will_do():
    transactions = pd.Series([[10, 2, 2], (2, 10), np.array([3]), iter([3])], index=[7, 5, 3, 1])
    table = mine_rules(transactions, np.array([True, True, False, False]))
    assert [row[:3] for row in rows(table)] == [((3,), False, 2), ((2,), True, 2), ((10,), True, 2), ((2, 10), True, 2)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a b", "c"], [0, 1]), "Transaction 0 is 'a b'"),
        (([{"a"}, {1}], [0, 1]), "cannot be sorted"),
        (([{"a"}, {None}], [0, 1]), "Transaction 1 has a missing item"),
        (([{"a"}], [0, 1]), "1 sentences but 2 labels"),
        (([{"a"}], [0], 5), "min_support=5"),
        (([{"a"}], [0], 0.1, 90), "min_confidence=90"),
        (([{"a"}], [0], 0.1, 0.9, 0), "max_items=0"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        mine_rules(*arguments)


def test_a_search_that_finds_nothing_also_has_a_limit(monkeypatch):
    monkeypatch.setattr(mining, "MAX_TRIED", 10_000)
    with pytest.raises(InputError, match=r"sets of items to try; raise min_support"):
        mine_rules([range(40)] * 100, [0, 1] * 50)


@pytest.mark.parametrize("max_items", [5, 60])
def test_too_many_rules_are_refused_within_two_gigabytes(max_items):
    script = f"""
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))
import lsp_core as lsp
try:
    lsp.mine_rules([range(row, row + 60) for row in range(0, 5400, 30)], [0, 1] * 90, max_items={max_items})
except lsp.InputError as error:
    print(error)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "min_support=0.005" in printed
    assert "more than 5,000,000 rules" in printed

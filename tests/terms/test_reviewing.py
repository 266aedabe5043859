"""The steps of a review, and what `apply_decisions` makes of them on the same table and on later ones."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import lsp_core as lsp
from lsp_core.terms.reviewing import Reviewer
from tests.terms.tagged import WIND, row, tagged


@pytest.fixture(scope="module")
def corpus():
    return tagged(WIND)


@pytest.fixture(scope="module")
def terms(corpus):
    return lsp.extract_terms(corpus)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decisions.csv"


@pytest.fixture
def reviewer(terms, corpus, path):
    return Reviewer(terms, corpus, path)


def statuses(table):
    return dict(table[table["status"] != ""][["term", "status"]].to_numpy())


def test_decisions_add_columns_and_change_nothing_else(reviewer, terms, path):
    assert statuses(lsp.apply_decisions(terms, path)) == {}
    reviewer.accept("Wind Turbines")
    reviewer.reject("farm")
    decided = lsp.apply_decisions(terms, path)
    assert statuses(decided) == {"wind turbine": "accepted", "farm": "rejected"}
    assert decided.drop(columns=["status", "translation", "definition", "note"]).equals(terms)
    assert decided.equals(reviewer.terms)
    assert reviewer.accepted["term"].tolist() == ["wind turbine"]


def test_all_that_is_typed_reaches_the_exports(terms, corpus, path, tmp_path):
    reviewer = Reviewer(terms, corpus, path, "es")
    reviewer.edit("wind turbine", preferred="wind-turbine", translation="aerogenerador", definition="A machine.")
    reviewer.edit("wind-turbine", note="Not a mill.")
    reviewer.join("wind-turbine", "windmill")
    reviewer.accept("windmill")
    for suffix in (".csv", ".json", ".tbx"):
        lsp.write_terms(lsp.apply_decisions(terms, path), tmp_path / f"out{suffix}", accepted_only=True)
        written = (tmp_path / f"out{suffix}").read_text(encoding="utf-8")
        for text in ("wind-turbine", "wind turbines", "windmill", "aerogenerador", "A machine.", "Not a mill."):
            assert text in written
    assert 'xml:lang="es"' in written


def test_an_export_cannot_replace_the_decisions(reviewer, path):
    with pytest.raises(lsp.InputError, match="review decisions"):
        lsp.write_terms(reviewer.terms, path)


def test_a_split_divides_spellings_frequency_and_examples(reviewer, terms, corpus, path):
    reviewer.edit("wind turbine", translation="aerogenerador")
    reviewer.split("wind turbine", ["wind turbines"])
    reviewer.reject("wind turbines")
    decided = lsp.describe_terms(lsp.apply_decisions(terms, path), corpus)
    one, many = row(decided, "wind turbine"), row(decided, "wind turbines")
    assert (one["variants"], one["frequency"], one["status"]) == (["wind turbine"], 2, "")
    assert (many["variants"], many["frequency"], many["status"]) == (["wind turbines"], 2, "rejected")
    assert (one["translation"], many["translation"]) == ("aerogenerador", "")
    assert many["example"] == "Wind turbines depend on the wind ."


def test_a_table_without_its_corpus_divides_frequencies_as_the_review_saw_them(reviewer, terms, path):
    reviewer.split("wind turbine", "wind turbines")
    reviewer.join("tip speed ratio", "TSR")
    decided = lsp.apply_decisions(pickle.loads(pickle.dumps(terms)), path)
    assert decided["frequency"].equals(reviewer.terms["frequency"])


def test_a_join_keeps_what_was_said_of_both(reviewer, terms):
    reviewer.edit("tip speed ratio", note="first")
    reviewer.edit("TSR", note="second", translation="velocidad específica")
    reviewer.accept("TSR")
    reviewer.join("tip speed ratio", "TSR")
    joined = row(reviewer.terms, "tip speed ratio")
    assert sorted(joined["variants"]) == ["TSR", "tip speed ratio"]
    assert (joined["frequency"], joined["status"], joined["note"]) == (3, "accepted", "first; second")
    assert joined["translation"] == "velocidad específica"
    assert len(reviewer.terms) == len(terms) - 1


@pytest.mark.parametrize("seed", range(8))
def test_any_steps_keep_each_spelling_and_occurrence_once_and_can_be_undone(reviewer, terms, path, seed):
    chance, contents = random.Random(seed), [path.read_bytes()]
    pool = terms.nlargest(6, "frequency")["variants"].sum()
    for _ in range(20):
        term, other = chance.sample(pool, 2)
        step, *arguments = chance.choice([["accept"], ["reject"], ["reset"], ["join", other], ["split", term]])
        try:
            getattr(reviewer, step)(term, *arguments)
        except lsp.InputError as error:
            assert "itself" in str(error) or "some but not all" in str(error)
        if path.read_bytes() != contents[-1]:
            contents.append(path.read_bytes())
    decided = lsp.apply_decisions(terms, path)
    assert sorted(decided["variants"].sum()) == sorted(terms["variants"].sum())
    assert decided["frequency"].sum() == terms["frequency"].sum()
    assert lsp.apply_decisions(decided, path)["variants"].equals(decided["variants"])
    for content in contents[-2::-1]:
        reviewer.undo()
        assert sorted(path.read_bytes().splitlines()) == sorted(content.splitlines())
    with pytest.raises(lsp.InputError, match="no step to undo"):
        reviewer.undo()


def test_decisions_survive_a_grown_corpus(reviewer, path):
    reviewer.accept("rotor")
    reviewer.split("rotor blade", "rotor blades")
    reviewer.reject("rotor blades")
    reviewer.join("wind turbine", "windmill")
    grown = lsp.extract_terms(tagged([*WIND, ["The rotors turn .", "The rotors of windmills turn ."]]))
    decided = lsp.apply_decisions(grown, path)
    assert statuses(decided) == {"rotor": "accepted", "rotor blades": "rejected"}
    assert (row(decided, "rotor")["variants"], row(decided, "rotor")["frequency"]) == (["rotor", "rotors"], 5)
    assert sorted(row(decided, "wind turbine")["variants"]) == [
        "wind turbine",
        "wind turbines",
        "windmill",
        "windmills",
    ]
    assert row(decided, "wind turbine")["frequency"] == 6


def test_decisions_survive_other_keys(reviewer, terms, path):
    reviewer.accept("wind turbine")
    assert statuses(lsp.apply_decisions(terms.assign(key=terms["key"] + "x"), path)) == {"wind turbine": "accepted"}


def test_a_spelling_never_seen_is_matched_by_its_key(reviewer, path):
    reviewer.reject("tower")
    decided = lsp.apply_decisions(lsp.extract_terms(tagged([["The towers turn ."]])), path)
    assert statuses(decided) == {"tower": "rejected"}
    assert row(decided, "tower")["variants"] == ["towers", "tower"]


def test_a_homograph_keeps_its_own_row(terms, corpus, path):
    twins = terms.loc[terms["term"].isin(["rotor", "tower"])].assign(term="bearing", key=["bearing", "bear"])
    twins["variants"] = [["bearing"], ["bearing", "borne"]]
    Reviewer(twins, corpus, path).accept(("bearing", "bearing"))
    assert lsp.apply_decisions(twins, path)["status"].tolist() == ["accepted", ""]


@pytest.mark.parametrize("kept", [0, 1])
def test_accepted_terms_that_a_table_lacks_are_not_lost(reviewer, terms, corpus, path, kept):
    reviewer.accept("rotor blade")
    reviewer.edit("rotor blade", translation="pala")
    reviewer.reject("farm")
    reviewer.accept("yaw drive")
    smaller = terms[terms["term"] == "tower"].head(kept)
    Reviewer(smaller, corpus, path).accept("nacelle")
    decided = lsp.apply_decisions(smaller, path)
    assert decided["term"].tolist() == ["tower"] * kept + ["rotor blade", "yaw drive", "nacelle"]
    lost = row(decided, "rotor blade")
    assert (lost["translation"], lost["frequency"], lost["words"], lost["pos"]) == ("pala", 2, 2, "NOUN NOUN")
    assert row(decided, "yaw drive")["frequency"] == 0
    assert decided.dtypes[terms.columns].equals(terms.dtypes)
    assert statuses(lsp.apply_decisions(terms, path))["farm"] == "rejected"


def test_two_reviews_of_one_file_lose_nothing(terms, corpus, path):
    reviewers = [Reviewer(terms, corpus, path) for _ in range(2)]
    names = terms["term"].tolist()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda half: [reviewers[half].accept(name) for name in names[half::2]], range(2)))
    assert reviewers[0].accepted["term"].tolist() == names


def test_undo_spares_what_another_review_did(reviewer, terms, corpus, path):
    other = Reviewer(terms, corpus, path)
    reviewer.accept("tower")
    reviewer.accept("rotor")
    other.edit("rotor", note="checked")
    other.reject("farm")
    with pytest.raises(lsp.InputError, match="changed elsewhere"):
        reviewer.undo()
    reviewer.undo()
    assert statuses(other.terms) == {"rotor": "accepted", "farm": "rejected"}


def test_a_step_that_cannot_be_saved_is_not_taken(reviewer, path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    reviewer.accept("rotor")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        with pytest.raises(lsp.InputError, match="No space"):
            reviewer.accept("tower")
    assert statuses(reviewer.terms) == {"rotor": "accepted"}
    assert list(path.parent.iterdir()) == [path]


def test_a_deleted_file_is_written_again_in_full(reviewer, terms, path):
    reviewer.accept("rotor")
    path.unlink()
    reviewer.accept("tower")
    assert set(statuses(lsp.apply_decisions(terms, path))) == {"rotor", "tower"}


def test_mistakes_are_named(reviewer, terms, corpus, tmp_path):
    with pytest.raises(lsp.InputError, match="no term 'gearbox'"):
        reviewer.reject("gearbox")
    with pytest.raises(lsp.InputError, match="not a language code"):
        Reviewer(terms, corpus, reviewer.path, "Spanish")
    with pytest.raises(lsp.InputError, match=r"ends in \.csv"):
        Reviewer(terms, corpus, tmp_path / "decisions.xlsx")
    with pytest.raises(lsp.InputError, match=r"missing\.csv"):
        lsp.apply_decisions(terms, tmp_path / "missing.csv")


def test_translations_cannot_be_in_the_language_of_the_documents(terms, corpus, path):
    with pytest.raises(lsp.InputError, match="already in 'en'"):
        Reviewer(terms, corpus, path, "en")

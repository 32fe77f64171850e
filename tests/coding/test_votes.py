import pytest
from hypothesis import given
from hypothesis import strategies as st

from coding.codebook import votes
from coding.codebook.answers import Answer, Status
from coding.codebook.structure import Category, Level, Variable

UNSURE, UNASKED = Answer(Status.CANNOT_TELL), Answer(Status.NOT_ASKED)


def variable(level):
    categories = tuple(Category(n, str(n), "", "", "") for n in (3, 1, 2))
    return Variable(1, "V", "", level, categories, True, None, None, None)


def answer(level, said):
    if said is None or isinstance(said, Answer):
        return said
    field = "category" if level.is_single_choice else "value"
    return Answer(Status.ANSWERED, **{field: said})


@pytest.mark.parametrize(
    ("level", "said", "winner", "source"),
    [
        (Level.NOMINAL, [1], 1, "single"),
        (Level.NOMINAL, [1, UNASKED, UNASKED], 1, "single"),
        (Level.NOMINAL, [UNASKED], None, "nobody_asked"),
        (Level.NOMINAL, [1, 1], 1, "unanimous"),
        (Level.NOMINAL, [1, 2, 1], 1, "majority"),
        (Level.NOMINAL, [1, 1, 2, 3], None, "no_majority"),
        (Level.NOMINAL, [1, UNSURE], None, "no_majority"),
        (Level.NOMINAL, [1, UNSURE, UNSURE], UNSURE, "majority"),
        (Level.RATIO, [0, 0, 5], 0, "majority"),
        (Level.RATIO, [1, 2, 3], None, "no_majority"),
        (Level.MULTILABEL, [[1, 2], [1, 3], [1]], [1], "majority"),
        (Level.MULTILABEL, [[1, 2], [1]], None, "no_majority"),
        (Level.MULTILABEL, [[1], [2], [3]], None, "no_majority"),
        (Level.MULTILABEL, [[], [], [3]], [], "majority"),
        (Level.MULTILABEL, [[1], [1, 2], UNSURE], None, "no_majority"),
    ],
)
def test_votes_are_counted(level, said, winner, source):
    outcome = votes.count(variable(level), [answer(level, each) for each in said])
    assert (outcome.answer, outcome.source) == (answer(level, winner), source)


@pytest.mark.parametrize(
    ("level", "said", "distance"),
    [
        (Level.NOMINAL, [1, 1, 2], 2 / 3),
        (Level.NOMINAL, [1, 1, UNSURE], 0),
        (Level.ORDINAL, [3, 2], 2),  # by the scheme's order, not by id
        (Level.INTERVAL, [-1, 2, 2], 2),
        (Level.MULTILABEL, [[1, 2], [2, 3]], 2 / 3),
    ],
)
def test_disagreement_is_the_mean_distance_of_pairs(level, said, distance):
    cast = [answer(level, each) for each in said]
    assert votes.disagreement(variable(level), cast) == pytest.approx(distance)


@given(st.lists(st.sets(st.integers(1, 3)).map(sorted), min_size=1, max_size=7), st.randoms())
def test_a_winning_label_has_a_majority_whatever_the_order(said, random):
    def winner():
        cast = [answer(Level.MULTILABEL, each) for each in said]
        return votes.count(variable(Level.MULTILABEL), cast).answer

    first = winner()
    random.shuffle(said)
    assert winner() == first
    if first:
        chosen = [n for n in (1, 2, 3) if sum(n in each for each in said) * 2 > len(said)]
        assert first.value == chosen

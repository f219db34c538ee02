from tests.ui.em.screen import retype, type_into
from tests.ui.user import point_in, texts


def test_the_tables_and_the_sequence_are_typed(user):
    user.example("em-hard")
    user.click("Hidden Markov model")
    assert user.headline.startswith("The sequence has the probability P(O) = 0.130")
    type_into(user, user.table_in("emission"), 2, 1, "1/4")
    assert "Row “3” of the emission table sums to 0.55" in user.notices
    type_into(user, user.table_in("emission"), 2, 2, "75%")
    type_into(user, user.table_in("start"), 2, 0, "urn")
    retype(user, "Typed sequences", "red")
    assert "P(O) = 0.36" in user.headline and user.notices == ""
    user.enter("Number of states", "10")
    assert texts(user.table_in("transition"))[2][0] == "■ urn" and "P(O)" in user.headline


def test_the_trellis_is_walked_with_the_mouse_and_the_keys(user):
    user.example("hmm-boxes")
    user.click("One step forward")
    user.click(user.plot, point_in(user.plot, 2, -1))
    assert user.opened.text() == "0.1104"
    user.keys("Down", user.plot)
    user.keys("Right", user.plot)
    assert user.opened.path == "hmm/0/alpha/2/2"
    user.click("One step forward")
    assert user.opened.path == "hmm/0/likelihood/0"


def test_learned_tables_decode_the_swaps_into_a_table(user):
    user.example("hmm-swapped-coin")
    user.click("To the end")
    user.click("Use these tables")
    user.click("Hidden states")
    assert "true state at" not in user.words_in("ribbon")
    user.click("Reveal the true states")
    assert "has the true state at 9" in user.words_in("ribbon")
    user.click(user.plot, point_in(user.plot, 200, 0.5))
    assert "Time 200," in user.words_in("ribbon")
    user.click("Add the states to the table")
    frame = user.store.table(user.store.document.tables[-1].name).frame
    assert list(frame) == ["sequence", "symbol", "state", "P(state = fair)", "P(state = bent)"]
    assert (len(frame), frame["state"][199]) == (300, "bent")

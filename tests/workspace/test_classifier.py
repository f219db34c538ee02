import msgspec

from tests.engine.classifier.tables import sample
from workbench.workspace.classifier import ClassifierDocument, Loss

STATE = ClassifierDocument(
    target="ripe",
    family="ode",
    parent="sound",
    switched=(("color", False),),
    treatments=(("sugar", "density"),),
    parents=(("root", "sound"), ("navel", "color"), ("touch", "sugar"), ("sound", "gone")),
    case=(("sound", "dull"),),
    losses=(Loss("yes", "no", 5.0),),
    prior=(("no", 2.0),),
)


def test_parents_that_cannot_be_are_passed_over():
    assert STATE.design(sample("watermelon.en.csv"), "ode").parents == (("root", ("sound",)),)


def test_losses_and_the_prior_follow_the_classes_by_name():
    assert STATE.loss_matrix(["no", "yes"]) == ((0, 1), (5, 0))
    assert STATE.loss_matrix(["P", "Q"]) is None
    assert STATE.with_loss("yes", "no", 1).losses == ()
    assert STATE.tuning(["no", "yes"]).prior == (2, 1)


def test_a_renamed_column_keeps_its_settings():
    renamed = STATE.with_column_renamed("sound", "knock")
    assert (renamed.parent, renamed.case) == ("knock", (("knock", "dull"),))
    assert renamed.with_column_renamed("knock", "sound") == STATE


def test_it_survives_saving():
    assert msgspec.json.decode(msgspec.json.encode(STATE), type=ClassifierDocument) == STATE

from dataclasses import replace

from workbench.workspace.document import Document, TableEntry, ViewState
from workbench.workspace.fields import replace_path
from workbench.workspace.scene import Scene, enter
from workbench.workspace.tab import Phrase

WORDS = Phrase("note", "说明")


def test_a_scene_keeps_the_users_table_of_the_same_name():
    mine = replace_path(Document((TableEntry("melon", "edited"),)), "network.table", "melon")
    theirs = replace_path(Document((TableEntry("melon", "shipped"),)), "classifier.table", "melon")
    scene = Scene(WORDS, WORDS, theirs, replace(ViewState(), tab="classifier"), ("classifier",))
    document, view = enter(scene, mine, ViewState())
    assert document.digest_of(document.network.table) == "edited"
    assert document.digest_of(document.classifier.table) == "shipped"
    assert (view.tab, document.classifier.note) == ("classifier", WORDS)
    assert enter(scene, document, view)[0] == document

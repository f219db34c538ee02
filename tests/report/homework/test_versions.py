import re
from itertools import combinations

import pytest

from workbench.engine.message import Problem
from workbench.engine.work import finish
from workbench.report.blocks import Grid
from workbench.report.homework.roster import Student, read_roster
from workbench.report.homework.versions import another, versions
from workbench.workspace.fields import replace_path

from .reading import TABLES, of_kind, papers, parted, scene_of, text_of


def made(example, count, seed=1):
    return finish(versions(scene_of(example), TABLES, count, seed))


def test_a_seed_gives_the_same_versions_and_more_leave_the_first_alone():
    few, more, other = (
        [*map(text_of, parted(papers(scene_of("snow"), count=count, seed=seed)[0]))]
        for count, seed in ((2, 5), (4, 5), (2, 6))
    )
    assert few == more[:2] and not {*few} & {*other}
    assert "Version 4" in more[3]


def test_a_taught_zero_stays_and_no_other_comes():
    for key in parted(papers(scene_of("watermelon-zero"), count=8)[1])[:-1]:
        assert re.findall(r"(.*) \| 0/\d", text_of(key)) == ["P(sound = crisp | c)"]
    for version in made("asia", 8):
        nodes = version.scene.document.network.by_name
        assert nodes.pop("either").cpt == (1, 0, 1, 0, 1, 0, 0, 1)
        chances = [p for node in nodes.values() for p in node.cpt]
        assert all(0 < p < 1 and p == round(p, 2) for p in chances)
    for version in made("coin-one-toss", 8):
        coin = version.scene.document.estimation.coin
        assert coin.heads == coin.tosses
    for version in made("em-collapse", 4):
        points = version.scene.document.em.mixture.clicked
        assert points[0] == points[1] == points[2]


def test_a_version_opened_as_a_scene_has_the_same_key():
    in_homework = parted(papers(scene_of("fruit-ode"), count=1, seed=3)[1])[0]
    alone = papers(finish(another(scene_of("fruit-ode"), TABLES, 3)))[1]
    assert text_of(alone[1:]) == text_of(in_homework[1:])


def test_more_versions_than_can_differ_are_refused():
    scene = replace_path(scene_of("coin-one-toss"), "document.estimation.coin.alpha", 1)
    scene = replace_path(scene, "document.estimation.coin.beta", 1)
    with pytest.raises(Problem, match="Only 5 versions"):
        papers(scene, count=20)
    with pytest.raises(Problem, match="at most 500"):
        papers(scene, count=501)


def test_each_student_has_a_named_version_and_a_row_of_answers():
    students = [Student("张三", "007"), Student("<b>Ann</b>")]
    sheet, key = papers(scene_of("rule-alarm"), scene_of("em-hard"), students=students)
    first, second = map(text_of, parted(sheet))
    assert "张三" in first and "007" in first and "<b>Ann</b>" in second and "___" in second
    tables = of_kind(parted(key)[-1], Grid)
    assert [row[0].split()[:2] for row in tables[1].rows] == [["1", "张三"], ["2", "<b>Ann</b>"]]


@pytest.mark.parametrize(
    ("content", "students"),
    [
        (
            "序号,学号,姓名,班级\n1,0071,张三,一班\n2,0072,李四,一班\n",
            [("张三", "0071"), ("李四", "0072")],
        ),
        (
            "概率论选课名单\n\n学号,姓名\n0071,张三\n0072,李四\n",
            [("张三", "0071"), ("李四", "0072")],
        ),
        (
            "No.;Student ID;Full name\n1;0071;Ann Lee\n2;0072;Bo Na\n",
            [("Ann Lee", "0071"), ("Bo Na", "0072")],
        ),
        (
            "Last name,First name\nLee,Ann\nLi,Na\nLi,NA\n",
            [("Ann Lee", ""), ("Na Li", ""), ("NA Li", "")],
        ),
        ("Ann Lee\nBo Li\nCy Wu\n", [("Ann Lee", ""), ("Bo Li", ""), ("Cy Wu", "")]),
        ("name\nAnn Lee\nBo Li\n", [("Ann Lee", ""), ("Bo Li", "")]),
        ("2021001 张三\n2021002 李四\n", [("张三", "2021001"), ("李四", "2021002")]),
        ("张三\n李四\n", [("张三", ""), ("李四", "")]),
        ("0071,张三\n0072,李四\n", [("张三", "0071"), ("李四", "0072")]),
        (
            "姓名,学号\n张三,202312345678901234\n张三,202312345678901235\n",
            [("张三", "202312345678901234"), ("张三", "202312345678901235")],
        ),
    ],
)
def test_rosters_as_people_keep_them(tmp_path, content, students):
    (path := tmp_path / "class.csv").write_text(content, "gbk")
    assert read_roster(path) == [Student(*each) for each in students]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("学号\n1\n2\n", "no students’ names"),
        ("id,score\n1,90\n2,80\n", "no students’ names"),
        ("id,class\n1,A\n2,B\n", "no students’ names"),
        ("a,b,c\nx,y,z\nu,v,w\n", "no students’ names"),
        ("name,id\n,1\n,2\n", "no students’ names|has no name"),
        ("name,id\nAnn,1\n,2\n", "student 2 has no name"),
    ],
)
def test_a_roster_without_names_is_refused(tmp_path, content, words):
    (path := tmp_path / "class.csv").write_text(content, "utf-8")
    with pytest.raises(Problem, match=words):
        read_roster(path)


def test_a_question_on_the_graph_alone_gets_other_graphs():
    scene = replace_path(
        scene_of("snow", page="independence"), "view.network.study.question", "moral"
    )
    found = finish(versions(scene, TABLES, 10, 1))
    assert len({version.scene.document.network.arcs for version in found}) == 10


def test_no_other_tree_weighs_as_much_as_a_versions():
    for sheet, key in zip(*map(parted, papers(scene_of("watermelon-tan"), count=5)), strict=False):
        given = re.findall(
            r"I\((\w+); (\w+) \| ripe\)(?: \| |.* [≈=] )([\d.]+)(?: \||$)",
            text_of(sheet + key),
            re.M,
        )
        weights = {frozenset(ends): float(weight) for *ends, weight in given}
        trees = [t for t in combinations(weights, 5) if is_connected(t)]
        *_, second, best = sorted(trees, key=lambda tree: sum(map(weights.get, tree)))
        assert (
            len(weights) == 15
            and sum(map(weights.get, best)) > sum(map(weights.get, second)) + 1e-9
        )
        assert {*best} == {*map(frozenset, re.findall(r"(\w+) → (\w+)", text_of(key)))}


def is_connected(edges):
    reached = set(edges[0])
    for _ in edges:
        reached = reached.union(*(edge for edge in edges if edge & reached))
    return len(reached) == len(edges) + 1

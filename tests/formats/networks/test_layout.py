import random
from itertools import combinations

import pytest

from workbench.engine.network.layering import arrange, box
from workbench.formats.networks.layout import spread


def random_graph(count, most_parents, seed):
    rng = random.Random(seed)
    nodes = [f"n{i}" for i in range(count)]
    arcs = [
        (parent, child)
        for i, child in enumerate(nodes)
        for parent in rng.sample(nodes[:i], min(i, rng.randint(0, most_parents)))
    ]
    return rng.sample(nodes, count), arcs, {node: box(rng.randint(1, 8)) for node in nodes}


def overlaps(positions, sizes):
    return [
        (a, b)
        for a, b in combinations(positions, 2)
        if all(
            abs(positions[a][i] - positions[b][i]) < (sizes[a][i] + sizes[b][i]) / 2 for i in (0, 1)
        )
    ]


@pytest.mark.parametrize(
    ("count", "most_parents"),
    [(0, 0), (1, 0), (30, 0), (8, 2), (40, 1), (40, 4), (400, 2), (200, 12)],
)
def test_parents_are_above_and_nothing_overlaps(count, most_parents):
    nodes, arcs, sizes = random_graph(count, most_parents, seed=count)
    positions = arrange(nodes, arcs, sizes)
    assert list(positions) == nodes
    assert overlaps(positions, sizes) == []
    assert all(positions[a][1] + sizes[a][1] / 2 < positions[b][1] for a, b in arcs)
    assert arrange(nodes, arcs[::-1], sizes) == positions


def test_many_parts_are_placed_the_same_way_each_time():
    for seed in range(40):
        nodes, arcs, sizes = random_graph(120, 2, seed)
        positions = arrange(nodes, arcs, sizes)
        assert all(positions[parent][1] < positions[child][1] for parent, child in arcs)
        assert arrange(nodes, arcs, sizes) == positions


def test_a_parent_is_centred_over_its_children():
    positions = arrange("cxyz", [("c", child) for child in "xyz"])
    assert positions["c"][0] == sorted(positions[child][0] for child in "xyz")[1]


def test_a_very_wide_row_is_folded():
    children = [f"x{i}" for i in range(200)]
    positions = arrange(["class", *children], [("class", child) for child in children])
    assert max(x for x, _ in positions.values()) < 40 * box(2)[0]


def test_spreading_parts_the_boxes_and_keeps_their_order():
    positions = {"a": (0, 0), "b": (80, 0), "c": (40, 60), "d": (400, 300)}
    sizes = dict.fromkeys(positions, box(2))
    wider = spread(positions, sizes)
    assert overlaps(wider, sizes) == []
    for axis in (0, 1):
        assert sorted(wider, key=lambda n: wider[n][axis]) == sorted(
            positions, key=lambda n: positions[n][axis]
        )
    assert spread(wider, sizes) == wider


def test_boxes_on_one_spot_do_not_stretch_the_drawing():
    positions = {"a": (0, 0), "b": (1, 1), "c": (400, 300)}
    assert spread(positions, dict.fromkeys(positions, box(2))) == positions

import contextlib

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphgames as gg
from tests.support import shown


@st.composite
def search_trees(draw):
    """A binary search tree as text and as a DiGraph. Its inorder is known to be sorted."""
    keys, graph = (
        draw(st.lists(st.integers(0, 99), min_size=1, max_size=15, unique=True)),
        nx.DiGraph(),
    )

    def text(keys, parent):
        if not keys:
            return ""
        root = keys[0]
        graph.add_edges_from([(parent, root)]) if parent is not None else graph.add_node(root)
        left, right = [k for k in keys if k < root], [k for k in keys if k > root]
        return f"{root}( {text(left, root)}, {text(right, root)})"

    return gg.tree(text(keys, None)), graph


@given(search_trees())
def test_the_three_orders(both):
    tree, graph = both
    assert gg.preorder(tree) == list(nx.dfs_preorder_nodes(graph))
    assert gg.inorder(tree) == sorted(graph)
    assert gg.postorder(tree) == list(nx.dfs_postorder_nodes(graph))
    assert gg.inorder(eval(f"gg.{tree!r}")) == sorted(graph)


@given(search_trees())
def test_v_is_an_ancestor_of_w_when_a_path_leads_down_to_it(both):
    tree, graph = both
    is_ancestor = gg.ancestor_test(tree)
    assert all(is_ancestor(v, w) == nx.has_path(graph, v, w) for v in graph for w in graph)


@pytest.mark.slow
def test_a_tree_100_000_deep_is_read_and_walked():
    tree = gg.tree("(,".join(map(str, range(100_000))) + ")" * 99_999)
    assert gg.inorder(tree) == list(range(100_000))
    assert gg.ancestor_test(tree)(0, 99_999)
    with pytest.raises(gg.InputError, match="100,000 nodes"):
        gg.animate(gg.preorder, tree)


def test_levels_are_not_sorted_one_by_one():
    panel = gg.show(gg.tree("r(b(y,z),a(w,x))"))._scenes[0].panels[0]
    names = sorted((s for s in panel.front if s.kind == "name"), key=lambda s: s.at.real)
    assert "".join(shape.text for shape in names) == "ybzrwax"


def test_a_movie_numbers_nodes_of_one_name_separately():
    movie = gg.animate(gg.postorder, gg.tree("+(a,a)"))
    assert (movie.result, shown(movie, "right")) == (["a", "a", "+"], {1: "1", 2: "2", 0: "3"})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gg.tree(""), "at least one node"),
        (lambda: gg.tree("A(B"), "never closed"),
        (lambda: gg.tree("A(B))"), "outside all brackets"),
        (lambda: gg.tree("A(B,C,D)"), 'After "A.B,C": A has more than two children'),
        (lambda: gg.tree("A(B(C)D)"), "comma is missing"),
        (lambda: gg.tree("(A)"), "must follow a name"),
        (lambda: gg.tree("A(B)(C)"), "must follow a name"),
        (lambda: gg.preorder("A(B)"), r"gg\.tree"),
        (lambda: gg.ancestor_test(gg.tree("A(B,B)")), "2 nodes are named B"),
        (lambda: gg.ancestor_test(gg.tree("A(B)"))("A", "Z"), "'Z' is not in the tree"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(gg.InputError, match=message):
        call()


@given(st.text("A1(), "))
def test_any_text_gives_a_tree_or_an_input_error(text):
    with contextlib.suppress(gg.InputError):
        assert gg.preorder(gg.tree(text))

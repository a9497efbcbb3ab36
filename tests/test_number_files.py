"""Knapsack files and cost matrices."""

import contextlib
import csv
import io
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg

SACK = ([(2, 3), (3, 4.5)], 10)
MATRIX = [[1, 2.5, 3], [4, 5, 6000], [7, 8, inf]]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def saved(text):
        file = tmp_path_factory.getbasetemp() / "numbers.txt"
        file.write_bytes(text.encode())
        return file

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "2 10\r\n3 2\r\n4.5 3\r\n",
        "Small test\n2 10\n3 2\n4,5 3\n1 0\n",
        "2\n1 3 2\n2 4.5 3\n10\n",
        "    2\n    0     3     2\n    1   4.5     3\n10",
        "2 10\n1 3 2\n2 4.5 3",
        "# weight value\n2 10\n2 3\n3 4.5",
        "# capacity: 10\nweight,value\n2,3\n3,4.5",
        "Item;Value ($);Weight (kg);Capacity\ntent;$3;2;10\nrope;4,50;3\nTotal;7,5;5",
        "Capacity (m3): 10\nitem,size,value\nLimit switch,2,3\nRope #2,3,4.5",
        "Capacity: 10 kilograms\nweight (kg),value\n2,3\n3,4.5",
        "Camping\n\nCapacity\t10\nW\tV\n2\t3\n3\t4.5",
    ],
)
def test_a_knapsack_is_the_same_in_each_layout(saved, text):
    assert gg.read_knapsack(saved(text)) == SACK


@pytest.mark.parametrize(
    "text",
    [
        "# costs\n1, 2.5, 3\n\n4,5,6000,\n7,8,Inf",
        "3\n 1   2.5 3\n4\t5 6000\n7 8 ∞",
        "\tWash\tDry\tIron\nAnn Lee\t1\t2,5\t3\nBo\t4\t5\t6.000\nCy\t7\t8\t–",
        'Chores\nWho,Wash,Dry,Iron,Note\nAnn,1,2.5,3,ok\nBo,4,5,"6,000"\nCy,7,8,x,ok',
        "Wash;Dry;Iron\n1;2,5;3\n4;5;6000\n7;8;-",
        "Ann 1 2.5 3\nBo 4 5 6000\nCy 7 8 inf",
        "a b c\nAnn 1 2.5 3\nBo 4 5 6000\nCy 7 8 inf",
        "Worker 1 1 2.5 3\nWorker 2 4 5 6000\nWorker 3 7 8 inf",
        "Job 1 Job 2 Job 3\nTeam lead 1 1 2.5 3\nTeam lead 2 4 5 6000\nTeam lead 3 7 8 inf",
        "1. 1 2.5 3\n2. 4 5 6000\n3. 7 8 inf",
        "Worker #1,1,2.5,3\nWorker #2,4,5,6000\nWorker #3,7,8,inf",
        ",101,205,7\nAnn,1,2.5,3\nBo,4,5,6000\nCy,7,8,inf",
        "Worker,101,102,103\nAnn,1,2.5,3\nBo,4,5,6000\nCy,7,8,inf",
        "Name/Job 7 8 9\nAnn 1 2.5 3\nBo 4 5 6000\nCy 7 8 inf",
        "Van 7,1,2.5,3\nVan 9,4,5,6000\nBus 2,7,8,inf",
        "worker,1,2,3\n1,1,2.5,3\n2,4,5,6000\n3,7,8,inf",
        ",0,1,2\n0,1,2.5,3\n1,4,5,6000\n2,7,8,inf",
    ],
)
def test_a_cost_matrix_is_the_same_with_or_without_names(saved, text):
    assert gg.read_costs(saved(text)) == MATRIX


def test_what_a_file_leaves_open_is_settled_by_the_argument_that_the_error_names(saved):
    for reader, text, options, expected in (
        (gg.read_knapsack, "value,weight\n3,2\n4.5,3", {"capacity": 10}, SACK),
        (gg.read_costs, "1,500;2\n3;4", {"decimal": ","}, [[1.5, 2], [3, 4]]),
        (gg.read_costs, "1,500;2\n3;4", {"decimal": "."}, [[1500, 2], [3, 4]]),
        (gg.read_costs, ",2,7\n6,4,3\n5,8,1", {"header": True}, [[4, 3], [8, 1]]),
        (
            gg.read_costs,
            "-,1,2\n1,4,3\n2,8,1",
            {"header": False},
            [[inf, 1, 2], [1, 4, 3], [2, 8, 1]],
        ),
        (gg.read_costs, "Crew,101,205\nAnn,9,2\nBob,6,4", {"header": True}, [[9, 2], [6, 4]]),
        (gg.read_costs, "Crew,101,102,103\nAnn,9,2,7", {"header": True}, [[9, 2, 7]]),
        (gg.read_costs, "101,102\n9,2\n6,4", {"header": True}, [[9, 2], [6, 4]]),
        (gg.read_costs, "Driver,9,2\nCook,6,4", {"header": False}, [[9, 2], [6, 4]]),
        (gg.read_costs, "A,1,2\nB,6,4\nC,3,5", {"header": False}, [[1, 2], [6, 4], [3, 5]]),
        (gg.read_costs, "W 3 9 2\nW 7 6 4", {"header": False}, [[3, 9, 2], [7, 6, 4]]),
        (gg.read_knapsack, "Capacity: 5 kg\nweight (g),value\n2,3\n3,4.5", {"capacity": 10}, SACK),
        (gg.read_costs, "1 2 3" + "\n7 7 7" * 3, {"header": True}, [[7] * 3] * 3),
    ):
        with pytest.raises(gg.InputError, match=f"{min(options)}="):
            reader(saved(text))
        assert reader(saved(text), **options) == expected


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (gg.read_knapsack, "3 10\n3 2\n", "line 1: this line promises 3 items but the file has 1"),
        (gg.read_knapsack, "1 10\n3 2 1\n", "line 2: expected 2 numbers"),
        (gg.read_knapsack, "weight,value\n2,5,3\ncapacity,4", "line 2: it has more cells"),
        (gg.read_knapsack, "# capacity 5 lbs\nweight_kg,value\n5,3", "in kg.*capacity is in lb"),
        (gg.read_knapsack, "weight [oz],value,capacity (kg)\n5,3,2", "units differ"),
        (gg.read_knapsack, "Weights in grams\nCapacity: 5kg\nweight,value\n5,3", "units differ"),
        (gg.read_knapsack, "Capacity: 5 kg\nweight,unit,value\n500,g,3", "units differ"),
        (gg.read_knapsack, "Capacity: 5k\nweight,value\n5,3", "one plain number"),
        (gg.read_knapsack, "Capacity: 2,5\nweight,value\n5,3", "one plain number"),
        (gg.read_knapsack, "Capacity: -5\nweight,value\n5,3", "negative"),
        (gg.read_costs, "1 9 2 7\n2 6 4 3\n3 5 8 1", "could be the numbers of the workers"),
        (gg.read_costs, "Ann: 9, 2, 7\nBob: 6, 4, 3", 'found "Ann: 9"'),
        (gg.read_costs, "Ann 9, 2\nBob 6, 4", 'found "Ann 9"'),
        (gg.read_costs, "Ann 9, 2, 7", 'found "Ann 9"'),
        (gg.read_costs, "Ann 9, 2, 7\nBob 6, 4, 3", 'found "Ann 9"'),
        (gg.read_costs, "a,b,c\nAnn 9, 2, 7", 'line 2.*found "Ann 9"'),
        (gg.read_costs, "9 min,2,7\n6 min,4,3", 'found "9 min"'),
        (gg.read_costs, "Nurse,a,b\n101,9,2\n102,6,4", "could be the numbers of the workers"),
        (gg.read_knapsack, "3\n1 3 2\n2 4 3\n10", "promises 3 items but the file has 2"),
        (gg.read_costs, "[9, 2, 7]\n[6, 4, 3]", r'found "\[9"'),
        (gg.read_costs, "9 2 7h\n6 4 3h", 'found "7h"'),
        (gg.read_costs, "1,2\n3\n", "line 2: found 1 cost, but line 1 has 2"),
        (gg.read_costs, "1,,2\n3,,4\n", "column 2 but found an empty cell"),
        (gg.read_costs, "a,b,c\n1,2,\n3,4,\n", "line 2: found 2 costs, but line 1 has 3"),
        (gg.read_costs, "#DIV/0!,2\n3,4", 'line 1.*found "#DIV/0!"'),
        (gg.read_costs, ",A,B,\nAnn,4,5,9\nBob,6,7,13\n,10,12,22", "total of those above"),
        (gg.read_costs, "worker,job,cost\n1,1,5\n1,2,6", "a row for each pair"),
        (gg.read_knapsack, "Item,Weight,Value\na,5,1\nb,2,4\n,7,5", "sum of those above"),
        (gg.read_costs, "1 nan", 'found "nan"'),
        (gg.read_costs, "1 nan\n2 nan", 'found "nan"'),
        (gg.read_costs, ",a,b\nx,1,2\nTotal,1,2", "has a total"),
        (gg.read_costs, "a,b\n-,-\n1,2", "line 2: it has no cost for any job"),
        (gg.read_costs, "", "holds no numbers"),
    ],
)
def test_a_fault_is_named(saved, reader, text, message):
    with pytest.raises(gg.InputError, match=message):
        reader(saved(text))


@pytest.mark.parametrize("text", ["Ann 9 2 7", "Ann,9,2,7", "Worker 1,9,2,7", "Worker 1 9 2 7"])
def test_a_lone_row_has_all_its_costs_and_no_more(saved, text):
    assert gg.read_costs(saved(text)) == [[9, 2, 7]]


costs = st.integers(-999, 999) | st.integers(1, 9999).map(lambda cents: cents / 100)


@settings(max_examples=40)
@given(
    st.lists(st.lists(costs, min_size=3, max_size=3), min_size=2, max_size=3),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_a_matrix_that_the_csv_module_wrote_reads_back(saved, matrix, delimiter, is_named):
    rows = [["", "a", "b", "c"], *([f"w{i}", *row] for i, row in enumerate(matrix))]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows if is_named else matrix)
    assert gg.read_costs(saved(file.getvalue())) == matrix


@pytest.mark.slow
@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*'012,.;- \t\n"x', "weight", "value", "capacity", "inf"])),
    st.none() | st.booleans(),
)
def test_any_jumble_gives_numbers_or_an_input_error(saved, pieces, header):
    file = saved("".join(pieces))
    with contextlib.suppress(gg.InputError):
        assert len({*map(len, gg.read_costs(file, header=header))}) == 1
    with contextlib.suppress(gg.InputError):
        assert gg.read_knapsack(file)[1] >= 0


@pytest.mark.parametrize(
    "header", ["Truck No,Paint,Wire", "Driver,Job 1,Job 2", "Machine,A,B", "van_id,J1,J2"]
)
def test_a_column_of_the_workers_numbers_is_not_a_job(saved, header):
    assert gg.read_costs(saved(f"{header}\n12,9,2\n15,6,4\n")) == [[9, 2], [6, 4]]


def test_the_workers_numbers_may_come_last(saved):
    assert gg.read_costs(saved("Paint,Wire,Truck No\n9,2,12\n6,4,15\n")) == [[9, 2], [6, 4]]


@pytest.mark.parametrize("header", ["Trabajador,Tarea 1,Tarea 2", "Driver,Paint,Wire"])
def test_a_column_that_may_number_the_workers_is_asked_about(saved, header):
    file = saved(f"{header}\n1,9,2\n2,6,4\n")
    with pytest.raises(gg.InputError, match="could be the numbers of the workers"):
        gg.read_costs(file)
    assert gg.read_costs(file, header=True) == [[1, 9, 2], [2, 6, 4]]

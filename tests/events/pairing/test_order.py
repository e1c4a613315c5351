from events.pairing.order import drawn, win_path


def test_a_win_path_reads_the_earliest_round_first_and_a_missed_round_as_a_loss():
    paths = {"WL": {1: "win", 2: "loss"}, "-W": {2: "win"}, "DD": {1: "draw", 2: "draw"}}
    assert sorted(paths, key=lambda name: win_path(paths[name], [2, 1])) == ["WL", "DD", "-W"]
    assert win_path({2: "win"}, [1, 2]) == win_path({1: "loss", 2: "win"}, [1, 2])


def test_the_draw_is_repeatable_but_new_in_each_round():
    def order(number):
        return sorted(range(20), key=lambda lot: drawn(lot, number))

    assert order(1) == order(1) != order(2)

from events.pairing.tables import assign_tables

GAMES = [(1, 2), (3, 4), (5, 6), (7, 8)]


def test_leaders_are_at_the_top_and_a_table_out_of_use_is_skipped():
    assert assign_tables(GAMES, fixed={}, had={}, out_of_use={2}) == [1, 3, 4, 5]


def test_a_player_gets_the_table_they_need_round_after_round():
    assert assign_tables(GAMES, fixed={8: 1}, had={8: {1}}) == [2, 3, 4, 1]


def test_the_higher_game_gets_a_table_that_two_need():
    assert assign_tables(GAMES, fixed={3: 9, 8: 9}, had={}) == [1, 9, 2, 3]


def test_a_fixed_table_that_is_out_of_use_is_not_used():
    assert assign_tables(GAMES, fixed={8: 1}, had={}, out_of_use={1}) == [2, 3, 4, 5]


def test_an_old_table_is_swapped_for_the_nearest_that_is_new_to_all_four():
    assert assign_tables(GAMES, fixed={}, had={3: {2}, 5: {2}}) == [1, 4, 3, 2]


def test_the_top_game_keeps_the_top_table():
    assert assign_tables(GAMES, fixed={}, had={1: {1}}) == [1, 2, 3, 4]

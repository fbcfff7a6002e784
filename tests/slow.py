"""The tests that run only under `MJSTATS_FULL`, to keep the usual run short."""

import re

SLOW = re.compile(
    r"""
    test_a_whole_deal_with_a_claim_a_kong_and_a_win\[(?!hong_kong\])
    | test_the_page_shows_what_was_entered
    | test_a_widget_comes_back_after_a_reload\[False
    | test_scoring_two_wins_in_a_row
    | test_exploring_a_hand_with_every_box
    | test_settling_a_classical_deal
    | test_an_untrusted_notebook_shows_each_tile_over_its_cell
    | test_it_runs\[\d+-(learn-to-play|widgets|train-an-agent)
    | test_a_saved_notebook_keeps_nothing_of_the_bar
    | test_other_versions_are_removed_once_nobody_uses_them
    | test_a_file_that_changes_after_its_import_leaves_no_stale_entry\[callee
    | test_using_one_style_imports_no_other\[backwards
    | test_the_published_counts_of_waits_in_one_suit
    | test_random_patterns_of_ones_own\[riichi-options3
    | test_another_player_of_the_logs
    | test_after_a_restart_a_widget_says_to_run_its_cell
    | test_it_runs\[\d+-what-would
    | test_damaged_cache_is_rebuilt
    | test_any_value_in_any_place_is_survived
    | test_an_executor_gives_the_results_of_one_thread\[dask
    """,
    re.VERBOSE,
)

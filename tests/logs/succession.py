"""Check the engine's way from one deal to the next against the games in a result."""

from mjstats.logs.paths import list_files
from mjstats.logs.referee import Referee
from mjstats.logs.sources import games_in


def successions(path):
    """For each deal, what the engine expects next and what the log has. None is the end of the match."""
    referee = Referee(None)
    for file, game in (found for listed in list_files(path) for found in games_in(listed)):
        for deal, following in zip(game.deals, [*game.deals[1:], None], strict=True):
            one_deal = type(game)(game.names, game.rules, [deal])
            referee.take(file, one_deal)
            assert not referee.finish().skipped()
            match, players = referee.table["match"], len(deal.hands)
            state = [int(match[name]) for name in ("prevailing", "dealer", "honba", "sticks")]
            expected = None if match["over"] else [*state, match["scores"][:players].tolist()]
            if following:
                logged = [following.prevailing, following.dealer, following.honba, following.sticks]
                yield file, deal.number, expected, [*logged, following.scores]
            elif game.finished:
                yield file, deal.number, expected, None

"""Each feature's share in downloading, merging and forgetting a player."""

from app.groups.player_data import PLAYER_DATA as GROUPS
from app.inbox.player_data import PLAYER_DATA as INBOX
from app.matches.player_data import PLAYER_DATA as MATCHES
from app.players.player_data import PLAYER_DATA as PLAYERS
from app.review.player_data import PLAYER_DATA as REVIEW
from app.tablets.player_data import PLAYER_DATA as TABLETS
from app.tournaments.player_data import PLAYER_DATA as TOURNAMENTS
from app.training.player_data import PLAYER_DATA as TRAINING

PLAYER_DATA = (PLAYERS, TABLETS, TOURNAMENTS, GROUPS, TRAINING, REVIEW, INBOX, MATCHES)
"""The order in which they act. Matches come last, because the others find their rows by the player's seats."""

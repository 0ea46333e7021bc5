"""Games in PGN, under python-chess's names: a tree of moves, and visitors that read and write it."""

from ._builders import LOGGER as LOGGER
from ._builders import BoardBuilder as BoardBuilder
from ._builders import GameBuilder as GameBuilder
from ._builders import HeadersBuilder as HeadersBuilder
from ._builders import SkipVisitor as SkipVisitor
from ._comments import Arrow as Arrow
from ._comments import Comment as Comment
from ._exporters import FileExporter as FileExporter
from ._exporters import StringExporter as StringExporter
from ._exporters import StringExporterMixin as StringExporterMixin
from ._game import Game as Game
from ._headers import TAG_ROSTER as TAG_ROSTER
from ._headers import Headers as Headers
from ._node import ChildNode as ChildNode
from ._node import GameNode as GameNode
from ._node import Mainline as Mainline
from ._reader import read_game as read_game
from ._reader import read_headers as read_headers
from ._reader import skip_game as skip_game
from ._time_control import TimeControl as TimeControl
from ._time_control import TimeControlPart as TimeControlPart
from ._visitor import SKIP as SKIP
from ._visitor import BaseVisitor as BaseVisitor
from ._visitor import SkipType as SkipType

NAG_NULL = 0
NAG_GOOD_MOVE = 1
NAG_MISTAKE = 2
NAG_BRILLIANT_MOVE = 3
NAG_BLUNDER = 4
NAG_SPECULATIVE_MOVE = 5
NAG_DUBIOUS_MOVE = 6
NAG_FORCED_MOVE = 7
NAG_SINGULAR_MOVE = 8
NAG_WORST_MOVE = 9
NAG_DRAWISH_POSITION = 10
NAG_QUIET_POSITION = 11
NAG_ACTIVE_POSITION = 12
NAG_UNCLEAR_POSITION = 13
NAG_WHITE_SLIGHT_ADVANTAGE = 14
NAG_BLACK_SLIGHT_ADVANTAGE = 15
NAG_WHITE_MODERATE_ADVANTAGE = 16
NAG_BLACK_MODERATE_ADVANTAGE = 17
NAG_WHITE_DECISIVE_ADVANTAGE = 18
NAG_BLACK_DECISIVE_ADVANTAGE = 19
NAG_WHITE_ZUGZWANG = 22
NAG_BLACK_ZUGZWANG = 23
NAG_WHITE_MODERATE_COUNTERPLAY = 132
NAG_BLACK_MODERATE_COUNTERPLAY = 133
NAG_WHITE_DECISIVE_COUNTERPLAY = 134
NAG_BLACK_DECISIVE_COUNTERPLAY = 135
NAG_WHITE_MODERATE_TIME_PRESSURE = 136
NAG_BLACK_MODERATE_TIME_PRESSURE = 137
NAG_WHITE_SEVERE_TIME_PRESSURE = 138
NAG_BLACK_SEVERE_TIME_PRESSURE = 139
NAG_NOVELTY = 146

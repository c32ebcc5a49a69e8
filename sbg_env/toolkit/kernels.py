"""For compiled search. It may read a table's state, but only these kernels write it."""

from sbg_env._analysis.searching import SearchArrays, arrays_of, commands_of, orders_in
from sbg_env._engine.data.board import Edition, Goal
from sbg_env._engine.data.log import Result
from sbg_env._engine.data.plan import Command, Verb, Verdict, copy_command
from sbg_env._engine.data.rng import Rng, below, draw, uniform
from sbg_env._engine.data.state import NOBODY, Copies, Model, Phase, copy_game, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.entries import table_of
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.dice import least_die, seed_game
from sbg_env._engine.rules.orders import MAX_ORDERS, plan_command, resolve, resolve_as, resolve_with
from sbg_env._engine.rules.queue import is_queued, next_model
from sbg_env._engine.rules.turn import next_phase, proceed
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.records import Record, Rows, join
from sbg_env._navigation.navigator import Navigator, navigator_of
from sbg_env._navigation.routes import goal_count, goal_point, is_goal
from sbg_env._opponents.heuristic import ValueScratch, heuristic_value
from sbg_env._opponents.macros import Macro, plan_macro
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.scripts import Script, choose
from sbg_env._opponents.value.appraisal import Value, appraise, final_value, merit
from sbg_env._opponents.value.manners import fidgets
from sbg_env._opponents.value.network import LAYERS, Weights
from sbg_env._opponents.value.player import plan_best
from sbg_env._opponents.value.samples import sample_shapes, write_sample
from sbg_env._opponents.value.weighing import Player, PlayerScratch, play_as_passed, toll_of

__all__ = [
    "LAYERS",
    "MAX_ORDERS",
    "NOBODY",
    "Command",
    "Copies",
    "Edition",
    "Goal",
    "Macro",
    "Model",
    "Navigator",
    "Phase",
    "Player",
    "PlayerScratch",
    "Record",
    "Result",
    "Rng",
    "Rows",
    "Script",
    "ScriptScratch",
    "SearchArrays",
    "Table",
    "Value",
    "ValueScratch",
    "Verb",
    "Verdict",
    "Weights",
    "appraise",
    "arrays_of",
    "below",
    "choose",
    "commands_of",
    "copy_command",
    "copy_game",
    "draw",
    "entry",
    "fidgets",
    "final_value",
    "goal_count",
    "goal_point",
    "heuristic_value",
    "is_goal",
    "is_queued",
    "join",
    "kernel",
    "least_die",
    "may_move",
    "merit",
    "navigator_of",
    "next_model",
    "next_phase",
    "on_table",
    "orders_in",
    "plan_best",
    "plan_command",
    "plan_macro",
    "play_as_passed",
    "proceed",
    "resolve",
    "resolve_as",
    "resolve_with",
    "sample_shapes",
    "seed_game",
    "table_of",
    "toll_of",
    "try_simple",
    "uniform",
    "write_sample",
]

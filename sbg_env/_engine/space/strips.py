"""The broad phase for terrain: four look-ups give the faces and patches near a box.

The board is cut into strips each way, and each strip has a set of what begins before its end and
a set of what ends after its start. A set has few bits, so each bit stands for a run of neighbours
in the list: one face on a small table, and more on a large one.
"""

from sbg_env._engine.data.board import STRIPS, Axis, Board, Ground
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.room import is_ground
from sbg_env._jit.bits import WIDTH, take
from sbg_env._jit.decorators import kernel


@kernel
def index_terrain(table: Table) -> None:
    board, faces, patches = table.board, table.faces, table.patches
    board.across.per_inch, board.up.per_inch = STRIPS / board.width, STRIPS / board.depth
    for index, face in enumerate(faces):
        run = 1 << index // _run_length(len(faces))
        _note(board.across, min(face.ax, face.bx), max(face.ax, face.bx), run, 0)
        _note(board.up, min(face.ay, face.by), max(face.ay, face.by), run, 0)
    for index, patch in enumerate(patches):
        if patch.kind < Ground.DEPLOYMENT:
            run = 1 << index // _run_length(len(patches))
            _note(board.across, patch.x - patch.radius, patch.x + patch.radius, 0, run)
            _note(board.up, patch.y - patch.radius, patch.y + patch.radius, 0, run)
            board.area_runs |= 0 if is_ground(patch) else run


@kernel
def _note(axis: Axis, low: float, high: float, faces: int, patches: int) -> None:
    for begun in axis.begun[_strip(axis, low) :]:
        begun.faces, begun.patches = begun.faces | faces, begun.patches | patches
    for lasting in axis.lasting[: _strip(axis, high) + 1]:
        lasting.faces, lasting.patches = lasting.faces | faces, lasting.patches | patches


@kernel
def _strip(axis: Axis, place: float) -> int:
    return int(min(max(place * axis.per_inch, 0.0), STRIPS - 1.0))


@kernel
def _between(axis: Axis, low: float, high: float) -> tuple[int, int]:
    begun, lasting = axis.begun[_strip(axis, high)], axis.lasting[_strip(axis, low)]
    return begun.faces & lasting.faces, begun.patches & lasting.patches


@kernel
def runs_near(
    board: Board, x: float, y: float, to_x: float, to_y: float, reach: float
) -> tuple[int, int]:
    """The runs of faces, and of patches, that may be within `reach` of a segment."""
    across = _between(board.across, min(x, to_x) - reach, max(x, to_x) + reach)
    up = _between(board.up, min(y, to_y) - reach, max(y, to_y) + reach)
    return across[0] & up[0], across[1] & up[1]


@kernel
def _run_length(count: int) -> int:
    return count // WIDTH + 1


@kernel
def take_run(runs: int, count: int) -> tuple[int, int, int]:
    """Where the first run starts and stops in a list of `count`, and the other runs."""
    run, runs = take(runs, 0)
    first = run * _run_length(count)
    return first, min(first + _run_length(count), count), runs

"""One whole tick at a glance: the built-in systems, in order."""

from systems.absorption import AbsorptionSystem
from systems.admission import AdmissionSystem
from systems.collision import CollisionSystem
from systems.contact import ContactSystem
from systems.countdown import CountdownSystem
from systems.crushing import CrushingSystem
from systems.engine.system import System
from systems.frenzy import FrenzySystem
from systems.fright import FrightSystem
from systems.fruit import FruitSystem
from systems.gates import GateSystem
from systems.ghost_ai import GhostAISystem
from systems.house import HouseSystem
from systems.input import InputSystem
from systems.movement import MovementSystem
from systems.pellet_pickup import PelletPickupSystem
from systems.portals import PortalSystem
from systems.pull import PullSystem
from systems.push_chain import PushChainSystem
from systems.revival import RevivalSystem
from systems.sliding import SlidingSystem
from systems.transformation import TransformationSystem
from systems.waves import WaveSystem
from systems.win_check import WinCheckSystem

# Each phase of a move asks the systems in this same order.
BUILT_IN: tuple[type[System], ...] = (
    # INPUT: the player asks for a step.
    InputSystem,
    # PLAYER_MOVES: `movement` sends it down the pipeline, where the next ten have their say...
    MovementSystem,
    PortalSystem,  # route
    PushChainSystem,  # expand, veto
    PullSystem,  # expand
    CrushingSystem,  # expand, react
    CollisionSystem,  # veto
    AdmissionSystem,  # veto
    PelletPickupSystem,  # react
    AbsorptionSystem,  # expand, react
    CountdownSystem,  # veto, react
    TransformationSystem,  # react
    SlidingSystem,  # ...and whatever was set sliding goes down the same pipeline.
    # GHOSTS_CHOOSE: the ghosts ask for steps. GHOSTS_MOVE: `movement` and `sliding` run again.
    GhostAISystem,
    # UPDATE: timers and the like. A mod's system goes here unless it says otherwise.
    GateSystem,
    FrightSystem,
    WaveSystem,
    RevivalSystem,
    HouseSystem,
    FrenzySystem,
    FruitSystem,
    # JUDGE
    ContactSystem,
    WinCheckSystem,
)

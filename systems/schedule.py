"""One whole tick at a glance: the built-in systems, in order."""

from systems.absorption import AbsorptionSystem
from systems.admission import AdmissionSystem
from systems.aging import AgingSystem
from systems.beams import BeamSystem
from systems.collision import CollisionSystem
from systems.combos import ComboSystem
from systems.contact import ContactSystem
from systems.countdown import CountdownSystem
from systems.counting import CountingSystem
from systems.crushing import CrushingSystem
from systems.deflection import DeflectionSystem
from systems.endings import EndingSystem
from systems.engine.system import System
from systems.frenzy import FrenzySystem
from systems.fright import FrightSystem
from systems.fruit import FruitSystem
from systems.gates import GateSystem
from systems.ghost_ai import GhostAISystem
from systems.gifts import GiftSystem
from systems.house import HouseSystem
from systems.input import InputSystem
from systems.joining import JoiningSystem
from systems.kicking import KickingSystem
from systems.mimicry import MimicrySystem
from systems.motion import MotionSystem
from systems.movement import MovementSystem
from systems.pellet_pickup import PelletPickupSystem
from systems.portals import PortalSystem
from systems.pull import PullSystem
from systems.push_chain import PushChainSystem
from systems.quickening import QuickeningSystem
from systems.refilling import RefillingSystem
from systems.revival import RevivalSystem
from systems.sensing import SensingSystem
from systems.signals import SignalSystem
from systems.sliding import SlidingSystem
from systems.spawning import SpawningSystem
from systems.timers import TimerSystem
from systems.transformation import TransformationSystem
from systems.triggers import TriggerSystem
from systems.waves import WaveSystem
from systems.win_check import WinCheckSystem
from systems.yielding import YieldingSystem

# Each phase of a move asks the systems in this same order.
BUILT_IN: tuple[type[System], ...] = (
    # INPUT: the player asks for a step.
    AgingSystem,
    ComboSystem,
    InputSystem,
    MimicrySystem,
    # PLAYER_MOVES: `movement` sends it down the pipeline, where these have their say...
    MovementSystem,
    DeflectionSystem,  # aim, veto
    PortalSystem,  # route
    YieldingSystem,  # expand
    JoiningSystem,  # expand, veto
    KickingSystem,  # expand, react
    PushChainSystem,  # expand, veto
    PullSystem,  # expand
    CrushingSystem,  # expand, react
    CollisionSystem,  # veto
    AdmissionSystem,  # veto
    PelletPickupSystem,  # react
    AbsorptionSystem,  # expand, react
    CountdownSystem,  # veto, react
    QuickeningSystem,  # react
    TransformationSystem,  # apply, for the next
    TriggerSystem,  # react
    SlidingSystem,  # ...and whatever was set sliding goes down the same pipeline.
    MotionSystem,
    BeamSystem,
    # GHOSTS_CHOOSE: the ghosts ask for steps. GHOSTS_MOVE: `movement` and `sliding` run again.
    GhostAISystem,
    # UPDATE: timers and the like. A mod's system goes here unless it says otherwise.
    TimerSystem,
    SensingSystem,
    # These, like `transformation`, act when an effect fires, and in this order.
    CountingSystem,
    SignalSystem,
    GiftSystem,
    SpawningSystem,
    EndingSystem,
    GateSystem,
    FrightSystem,
    WaveSystem,
    RevivalSystem,
    HouseSystem,
    FrenzySystem,
    FruitSystem,
    RefillingSystem,
    # JUDGE
    ContactSystem,
    WinCheckSystem,
)

# A mod's system replaces these by its name alone. A later name may be one that a mod had first.
ORIGINAL = frozenset(
    """input movement portals push_chain pull crushing collision admission pellet_pickup absorption
    countdown transformation sliding ghost_ai gates fright waves revival house frenzy fruit contact
    win_check""".split()  # noqa: SIM905
)

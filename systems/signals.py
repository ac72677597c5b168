"""Effects that announce something."""

from components import Sends, Sounds
from resources.events import Sound
from systems.engine.effects import Firing
from systems.engine.system import EffectSystem


class SignalSystem(EffectSystem):
    """Sends a signal, which is an event like any other, or asks for a sound."""

    name = "signals"
    needs = reads = (Sounds, Sends)

    def apply(self, firing: Firing) -> None:
        effect = firing.effect
        if isinstance(effect, Sends):
            self.world.emit(effect.name, firing.entity, firing.cell)
        else:
            sound = Sound("sound", firing.entity, firing.cell)
            sound.sound, sound.kind = effect.sound, firing.kind.name
            self.world.events.append(sound)

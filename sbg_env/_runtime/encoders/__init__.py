"""The encodings as Python drives them: their spaces, their arrays and their entry points."""

from sbg_env._runtime.encoders.base import Encoder
from sbg_env._runtime.encoders.v0 import V0Encoder
from sbg_env._runtime.encoders.v1 import V1Encoder

ENCODERS: tuple[type[Encoder], ...] = V0Encoder, V1Encoder  # By version.

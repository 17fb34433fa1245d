"""Runs the shipped ONNX networks."""

import os
import threading
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Only read while ONNX Runtime is imported.

import onnxruntime

from vision.geometry import Floats

# A wheel carries the weights inside this package. A clone has them in `models/`.
_PACKAGED = Path(__file__).with_name("weights")
SHIPPED = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "models"


class Networks:
    """The detector, the corner finder and the reader in a folder, each loaded on first use."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        self.folder = folder
        self._sessions: dict[str, onnxruntime.InferenceSession] = {}
        self._loading = threading.Lock()

    def run(self, name: str, batch: Floats) -> list[Floats]:
        session = self.load(name)
        return list(session.run(None, {session.get_inputs()[0].name: batch}))

    def load_all(self) -> None:
        for name in ("detector", "corners", "reader"):
            self.load(name)

    def load(self, name: str) -> onnxruntime.InferenceSession:
        with self._loading:
            if name not in self._sessions:
                options = onnxruntime.SessionOptions()
                options.log_severity_level = 3
                # Three pools of spinning threads would starve each other and OpenCV.
                options.add_session_config_entry("session.intra_op.allow_spinning", "0")
                self._sessions[name] = onnxruntime.InferenceSession(
                    self.folder / f"{name}.onnx", options, providers=["CPUExecutionProvider"]
                )
            return self._sessions[name]


NETWORKS = Networks()

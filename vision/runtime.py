"""Runs the networks in ONNX Runtime, which is imported when the first of them is needed."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from vision.errors import PhotoError, PhotoProblem
from vision.geometry import Floats
from vision.networks import Network, check_outputs

# A wheel carries the weights inside this package. A clone has them in `models/`.
_PACKAGED = Path(__file__).with_name("weights")
SHIPPED = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "models"
ERRORS_ONLY = 3


class OnnxNetworks:
    """The networks in a folder, each loaded on first use."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        self.folder = folder
        self._sessions: dict[Network, Any] = {}
        self._loading = threading.Lock()

    async def run(self, network: Network, inputs: Iterable[Floats]) -> list[Floats]:
        session, batch = self._session(network), np.stack(list(inputs))
        return list(session.run(None, {session.get_inputs()[0].name: batch}))

    def load_all(self) -> None:
        for network in Network:
            self._session(network)

    def _session(self, network: Network) -> Any:
        with self._loading:
            if network not in self._sessions:
                session = _load(self.folder / f"{network}.onnx")
                check_outputs(network, (output.name for output in session.get_outputs()))
                self._sessions[network] = session
            return self._sessions[network]


def _load(file: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Only read while ONNX Runtime is imported.
    try:
        import onnxruntime
    except (ImportError, OSError) as error:
        raise PhotoError(PhotoProblem.NO_RUNTIME, reason=error) from error
    options = onnxruntime.SessionOptions()
    options.log_severity_level = ERRORS_ONLY
    # A pool of spinning threads for each network would starve the others and OpenCV.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


SHIPPED_NETWORKS = OnnxNetworks()

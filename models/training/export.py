"""Writes trained networks as ONNX, with the checkpoints needed to train on from them."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxslim
import torch
from torch import Tensor, nn
from ultralytics import YOLO

from models.training.detector import detector_checkpoint
from models.training.fitting import TASKS
from models.training.fusion import FEATURE_COUNT, FusionModel
from vision.networks import OUTPUTS, Network

MIN_QUANTISED_SIZE = 10_000  # The first and last layers are small, and the most sensitive.


def export_networks(work: Path, out: Path) -> None:
    """All but the fusion model, which is fitted to these files' outputs."""
    (out / "checkpoints").mkdir(parents=True, exist_ok=True)
    export_detector(work, out)
    for name, task in TASKS.items():
        crops = torch.zeros(2, task.frame.height, task.frame.width, 3, dtype=torch.uint8)
        _export(name, task.network(), crops, work, out)


def export_detector(work: Path, out: Path) -> None:
    # Ultralytics notes folders of the training machine in both files; keep the network alone.
    saved = torch.load(detector_checkpoint(work), "cpu", weights_only=False)
    network = saved.get("ema") or saved["model"]
    network.args = {"task": "obb", "imgsz": saved["train_args"]["imgsz"]}
    network.yaml["yaml_file"] = Path(network.yaml["yaml_file"]).name
    vars(network).pop("pt_path", None)  # Only a resumed run has it.
    checkpoint = out / "checkpoints" / "detector.pt"
    torch.save({"model": network, "train_args": network.args}, checkpoint)

    exported = Path(
        YOLO(checkpoint).export(format="onnx", dynamic=True, simplify=False, device="cpu")
    )
    _save_slim(exported, out / "detector.onnx")
    exported.unlink()


def export_fusion(work: Path, out: Path) -> None:
    (out / "checkpoints").mkdir(parents=True, exist_ok=True)
    _export(Network.FUSION, FusionModel(), torch.zeros(2, FEATURE_COUNT), work, out)


def _export(name: Network, network: nn.Module, example: Tensor, work: Path, out: Path) -> None:
    weights = torch.load(work / f"{name}.pt", "cpu")["network"]
    torch.save({"network": weights}, out / "checkpoints" / f"{name}.pt")
    network.eval().load_state_dict(weights)
    target = out / f"{name}.onnx"
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (example,),
            target,
            input_names=["inputs"],
            output_names=OUTPUTS[name],
            dynamic_axes={part: {0: "cards"} for part in ["inputs", *OUTPUTS[name]]},
            dynamo=False,
        )
    _save_slim(target, target)


def _save_slim(source: Path, target: Path) -> None:
    model = onnxslim.slim(onnx.load(source))
    del model.metadata_props[:]
    for node in model.graph.node:
        del node.metadata_props[:]
    _store_as_bytes(model.graph)
    onnx.save(model, target)


def _store_as_bytes(graph: onnx.GraphProto) -> None:
    """Quantises each large weight, with a scale for each filter, to a quarter of its size.

    ONNX Runtime widens them again once, as it loads them, and computes in float32.
    """
    for weights in list(graph.initializer):
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.dtype != np.float32 or values.ndim == 1 or values.size < MIN_QUANTISED_SIZE:
            continue
        largest = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True)
        step = np.maximum(largest, np.finfo(np.float32).eps) / np.iinfo(np.int8).max
        stored, wide, steps = (f"{name}.{part}" for part in ("int8", "float", "step"))
        weights.CopyFrom(
            onnx.numpy_helper.from_array(np.rint(values / step).astype(np.int8), stored)
        )
        graph.initializer.append(onnx.numpy_helper.from_array(step, steps))
        graph.node.insert(0, onnx.helper.make_node("Mul", [wide, steps], [name]))
        graph.node.insert(
            0, onnx.helper.make_node("Cast", [stored], [wide], to=onnx.TensorProto.FLOAT)
        )

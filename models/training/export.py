"""Writes trained networks as ONNX, with the checkpoints needed to train on from them."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxslim
import torch
from ultralytics import YOLO

from models.training.detector import detector_checkpoint
from models.training.fitting import CORNERS, READER, Lesson
from vision.crops import CORNER_FRAME, READER_FRAME, Frame


def export_all(work: Path, out: Path) -> None:
    (out / "checkpoints").mkdir(parents=True, exist_ok=True)
    export_detector(work, out)
    export_network(CORNERS, CORNER_FRAME, ["offsets"], work, out)
    export_network(READER, READER_FRAME, ["rank", "suit", "kind"], work, out)


def export_detector(work: Path, out: Path) -> None:
    # Ultralytics notes folders of the training machine in both files; keep the network alone.
    saved = torch.load(detector_checkpoint(work), "cpu", weights_only=False)
    network = saved["ema"] or saved["model"]
    network.args = {"task": "obb", "imgsz": saved["train_args"]["imgsz"]}
    network.yaml["yaml_file"] = Path(network.yaml["yaml_file"]).name
    checkpoint = out / "checkpoints" / "detector.pt"
    torch.save({"model": network, "train_args": network.args}, checkpoint)

    exported = Path(
        YOLO(checkpoint).export(format="onnx", dynamic=True, simplify=False, device="cpu")
    )
    _save_slim(exported, out / "detector.onnx")
    exported.unlink()


def export_network(lesson: Lesson, frame: Frame, outputs: list[str], work: Path, out: Path) -> None:
    weights = torch.load(work / f"{lesson.name}.pt", "cpu")["network"]
    torch.save({"network": weights}, out / "checkpoints" / f"{lesson.name}.pt")
    network = lesson.network().eval()
    network.load_state_dict(weights)
    target = out / f"{lesson.name}.onnx"
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.zeros(2, frame.height, frame.width, 3, dtype=torch.uint8),),
            target,
            input_names=["crops"],
            output_names=outputs,
            dynamic_axes={name: {0: "cards"} for name in ["crops", *outputs]},
            dynamo=False,
        )
    _save_slim(target, target)


def _save_slim(source: Path, target: Path) -> None:
    model = onnxslim.slim(onnx.load(source))
    del model.metadata_props[:]
    for node in model.graph.node:
        del node.metadata_props[:]
    _store_as_float16(model.graph)
    onnx.save(model, target)


def _store_as_float16(graph: onnx.GraphProto) -> None:
    """Halves the file. ONNX Runtime widens the weights again once, as it loads them."""
    for weights in graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.dtype == np.float32 and values.ndim > 1 and values.size > 1000:
            stored = f"{name}.float16"
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), stored))
            widen = onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)

"""Renders training pictures, trains the networks and exports them as ONNX."""

import os

# Read when Ultralytics is imported: no usage reports, and no installing behind our back.
os.environ["YOLO_OFFLINE"] = "1"
os.environ["YOLO_AUTOINSTALL"] = "false"

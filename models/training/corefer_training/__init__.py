"""Trains Corefer's networks and exports them as a model folder."""

import os

# onnxruntime reads this as it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

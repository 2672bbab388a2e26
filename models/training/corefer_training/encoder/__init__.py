"""The frozen encoder: made once from a pretrained transformer, and then only run."""

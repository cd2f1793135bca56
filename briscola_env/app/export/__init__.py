"""A network as an ONNX model that takes a view's fields and needs no other code."""

"""The expert's small models, which judge one sheet at a time and so fit any rules."""

"""`SheetModel`, the expert's model for variants. It evaluates each sheet separately."""

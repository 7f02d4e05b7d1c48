"""`QuixoExpert`: a search over a learned evaluation."""

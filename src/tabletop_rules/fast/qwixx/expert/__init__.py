"""The compiled version of `QwixxExpert`, and the code that trains its models."""

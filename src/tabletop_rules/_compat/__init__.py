"""All that exists only for subclasses that were written against a release."""

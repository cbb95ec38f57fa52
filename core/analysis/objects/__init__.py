"""Single objects: their codes, identifiers, classes and speeds."""

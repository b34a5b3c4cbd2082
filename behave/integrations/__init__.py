"""behave inside other tools. Each module imports its tool, so none is loaded here."""

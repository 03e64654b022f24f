"""One module or package for each host library. None is loaded until you import it."""

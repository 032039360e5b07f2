"""The parts of `restore.py`: one module for each sort of file."""

"""Runs the Python package's tests, and writes the passes, failures and skips to a file: tally.py FOLDER COUNTS."""
import sys
import unittest
from pathlib import Path

result = unittest.TextTestRunner().run(unittest.defaultTestLoader.discover(sys.argv[1], "*_test.py"))
failed = {getattr(test, "test_case", test).id() for test, _ in result.errors + result.failures}
skipped = len(result.skipped)
Path(sys.argv[2]).write_text(f"{result.testsRun - len(failed) - skipped} {len(failed)} {skipped}\n")

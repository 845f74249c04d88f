"""Compares the word_stats example with wc. Usage: test_word_stats.py PROGRAM"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REAL_TEXT = (Path(__file__).resolve().parents[2] / "LICENSE").read_bytes()


class WordStats(unittest.TestCase):
    program = ""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name, "some text.txt")

    def run_program(self):
        return subprocess.run([self.program, self.file], capture_output=True, text=True, check=False)

    def check(self, content):
        self.file.write_bytes(content)
        counts = subprocess.check_output(["wc"], input=content, env={**os.environ, "LC_ALL": "C"}).decode().split()
        longest = max(map(len, content.split(b"\n")))  # a carriage return counts; the newline does not
        result = self.run_program()
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(result.stdout.splitlines()[:2], [" ".join(counts), f"longest line: {longest} bytes"])

    def test_empty_file(self):
        self.check(b"")

    def test_crlf(self):
        self.check(b"one two\r\n\r\nthree four five\r\n")

    def test_no_final_newline(self):
        self.check(b"short\nthe last line is the longest")

    def test_every_kind_of_space(self):
        self.check(b"\n\n  a\tb\vc\fd\re  \n \n")

    def test_real_text(self):
        self.check(REAL_TEXT)

    def test_a_line_over_many_tiles(self):
        self.check(REAL_TEXT * 20 + REAL_TEXT.replace(b"\n", b" ") * 20 + REAL_TEXT)

    def test_missing_file(self):
        result = self.run_program()
        self.assertGreater(result.returncode, 0)  # a crash would be negative
        self.assertIn(str(self.file), result.stderr)
        self.assertEqual(result.stdout, "")


if __name__ == "__main__":
    WordStats.program = sys.argv.pop(1)
    unittest.main()

"""Runs tools/ramjet-port on small trees, against Ramjet's real headers."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools/ramjet-port"
CALL, PORTED_CALL = "thrust::sort(a, b);\n", "ramjet::sort(a, b);\n"


class Port(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tree = Path(folder.name)

    def write(self, name, content):
        path = self.tree / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def port(self, *arguments):
        command = [sys.executable, TOOL, *(arguments or ["."])]
        return subprocess.run(command, cwd=self.tree, capture_output=True, text=True, check=False)

    def check(self, text, expected, name="a.cu", note=None):
        path = self.write(name, text)
        for _ in range(2):  # the second run must change nothing more
            result = self.port()
            self.assertEqual(path.read_text(), expected)
            self.assertEqual(result.returncode, 1 if note else 0, result.stderr)
            self.assertIn(note or "by hand: 0", result.stderr)

    def renames(self, text, **options):
        self.check(text, text.replace("thrust", "ramjet").replace("THRUST", "RAMJET"), **options)

    def keeps(self, text, **options):
        self.check(text, text, **options)

    def test_includes(self):
        self.renames(
            '#include <thrust/version.h>\n # include "thrust/version.h"\n#if __has_include(<thrust/version.h>)'
        )

    def test_namespace(self):
        self.renames(
            "using namespace thrust;\nusing namespace ::thrust;\nnamespace t = thrust;\nnamespace p = thrust::mr;\n"
            "namespace thrust {\n}  // namespace thrust\nnamespace thrust::detail {}\n"
            "int f() { using namespace thrust; return ::thrust :: get<1'000>(thrust::make_pair('\"', thrust::seq)); }\n"
        )

    def test_namespace_macros(self):
        self.check(
            "THRUST_NAMESPACE_BEGIN\nTHRUST_NS_QUALIFIER::plus<int> p;\nTHRUST_NAMESPACE_END\n",
            "namespace ramjet {\n::ramjet::plus<int> p;\n}\n",
        )

    def test_macros(self):
        self.renames(
            "#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP\n"
            "#if THRUST_VERSION >= 200000 && THRUST_MAJOR_VERSION + THRUST_MINOR_VERSION + THRUST_SUBMINOR_VERSION\n"
        )

    def test_build_files(self):
        self.renames("add_definitions(-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${X})\n", name="CMakeLists.txt")
        self.renames("FLAGS = -DTHRUST_HOST_SYSTEM=THRUST_HOST_SYSTEM_TBB\n", name="Makefile")
        self.keeps("set(THRUST_SOURCES thrust.cu)\n", name="a.cmake")

    def test_own_identifiers(self):
        self.write("guard.h", "#ifndef THRUST_FOO_H\n#define THRUST_FOO_H\n#endif\n")
        self.write("thrust/nozzle.h", "")
        self.keeps(
            '#include "thrust/nozzle.h"\n#ifdef THRUST_FOO_H\nint MAX_THRUST_VERSION;\n#endif\n'
            "double thrust = my_thrust_helper(my_thrust::x, engine.thrust, rocket::thrust::peak);  // thrust in kN\n"
            'double f() { puts("thrust"); return on ? thrust : 0; }\n'
        )

    def test_reports(self):
        self.keeps("\n#include <thrust/detail/nothing.h>\n", note="a.cu:2: Ramjet has no counterpart of the header")
        self.keeps("THRUST_PP_CAT2(a, b)\n", note="the macro THRUST_PP_CAT2")
        self.keeps("#define THRUST_IGNORE_CUB_VERSION_CHECK\n", note="THRUST_IGNORE_CUB_VERSION_CHECK")
        self.keeps("#ifdef THRUST_NAMESPACE_BEGIN\n", note="changes its meaning")
        self.keeps('auto code = R"(thrust::plus<int> "p";)";\n', note="a string")
        self.keeps("namespace rocket { namespace thrust {} }\n", note="nested namespace")
        self.keeps("struct thrust {};\n", note="a type of yours")
        self.keeps("#define LIB thrust\n", note="a macro stands for")
        self.keeps("find_package(Thrust REQUIRED)\n", name="CMakeLists.txt", note="ramjet::ramjet")

    def test_bytes_and_mode(self):
        for encoding, mark in ("latin-1", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"):
            with self.subTest(encoding):
                text = mark + "thrust::x;\r\n// caf\xe9\nthrust::y;"
                path = self.write("a.cpp", text.encode(encoding))
                path.chmod(0o751)
                self.port()
                self.assertEqual(path.read_bytes(), text.replace("thrust", "ramjet").encode(encoding))
                self.assertEqual(path.stat().st_mode & 0o777, 0o751)

    def test_skipped_files(self):
        for name in "old/thrust/version.h", "deps/cccl/thrust/thrust/version.h":
            self.write(f"src/{name}", "#define THRUST_MAJOR_VERSION 3\n")
        names = "src/.git/a.cu", "src/notes.txt", "src/old/thrust/sort.h", "src/deps/cccl/libcudacxx/a.h", "outside.cu"
        skipped = [self.write(name, CALL) for name in names]
        binary = self.write("src/blob.h", "\0" + CALL)
        neighbour = self.write("src/old/mine.cu", CALL)
        (self.tree / "src/link.cu").symlink_to(self.tree / "outside.cu")
        self.assertEqual(self.port("src").returncode, 0)
        self.assertEqual([path.read_text() for path in skipped], [CALL] * len(skipped))
        self.assertEqual(binary.read_text(), "\0" + CALL)
        self.assertEqual(neighbour.read_text(), PORTED_CALL)

    def test_dry_run(self):
        path = self.write("a.cu", CALL)
        self.assertEqual(self.port("-n", ".").stdout, f"--- a.cu\n+++ a.cu\n@@ -1 +1 @@\n-{CALL}+{PORTED_CALL}")
        self.assertEqual(path.read_text(), CALL)

    def test_wrong_command_line(self):
        for arguments, message in (["nowhere"], "nowhere does not exist"), (["--include-dir=.", "."], "are not in"):
            result = self.port(*arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()

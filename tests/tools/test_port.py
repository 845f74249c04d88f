"""Runs tools/ramjet-port on small trees, against Ramjet's real headers."""

import os
import resource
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

    def port(self, *arguments, **options):
        command = [sys.executable, TOOL, *(arguments or ["."])]
        return subprocess.run(command, cwd=self.tree, capture_output=True, text=True, check=False, **options)

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.tree, capture_output=True, check=True)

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

    def check_own_files(self, own, foreign):
        """`foreign` maps each file that must stay as it is to the start of the line that names it."""
        report = self.port().stderr
        for name in own:
            self.assertEqual((self.tree / name).read_text(), PORTED_CALL, name)
            self.assertIn(f"{name}: changed\n", report)
        for name, line in foreign.items():
            self.assertEqual((self.tree / name).read_text(), CALL, name)
            self.assertIn(line, report)

    def mixed_tree(self):
        own = ["a.cu", "new dir/caf\xe9.cu", "in_place/a.cu", "gen/kept.cu"]
        foreign = {
            "out/a.cu": "out: skipped, ignored by git",
            "gen/made.cu": "gen/made.cu: skipped, ignored by git",
            "env/include/a.h": "env: skipped, a virtual environment",
            ".venv/a.h": ".venv: skipped, named like a virtual environment",
            "release/a.cu": "release: skipped, a build tree",
            "build/a.cu": "build: skipped, named like a build tree",
            "deps/module/a.cu": "deps/module: skipped, a submodule",
            "deps/clone/a.cu": "deps/clone: skipped, another repository",
        }
        for name in *own, *foreign:
            self.write(name, CALL)
        for name in "env/pyvenv.cfg", "release/CMakeCache.txt", "in_place/CMakeCache.txt", "in_place/CMakeLists.txt":
            self.write(name, "")
        self.write(".gitignore", "/out\n")
        self.write("gen/.gitignore", "*.cu\n!kept.cu\n")
        self.write(".gitmodules", '[submodule "m"]\npath = deps/module\n')
        self.git("init", "deps/clone")
        return own, foreign

    def test_own_files_outside_a_checkout(self):
        self.check_own_files(*self.mixed_tree())

    def test_own_files_in_a_checkout(self):
        own, foreign = self.mixed_tree()
        tracked = ["tools/build/a.cu", "gen/forced.cu"]
        self.git("init")
        self.git("add", "--force", *(self.write(name, CALL) for name in tracked))
        self.check_own_files(own + tracked, foreign)

    def test_named_paths_are_ported(self):
        self.mixed_tree()
        self.git("init")
        self.write("out/deep/a.cu", CALL)
        self.assertEqual(self.port("out/deep", "out", "gen/made.cu", "deps/clone").returncode, 0)
        for name in "out/a.cu", "out/deep/a.cu", "gen/made.cu", "deps/clone/a.cu":
            self.assertEqual((self.tree / name).read_text(), PORTED_CALL, name)

    def test_links(self):
        shared, target = self.write("shared.cu", CALL), self.write("target.cu", CALL)
        self.write("src/a.cu", "")
        os.link(shared, self.tree / "src/hard.cu")
        (self.tree / "soft.cu").symlink_to(target)
        self.assertIn("src/hard.cu: changed; its other hard links are not", self.port("src", "soft.cu").stderr)
        self.assertEqual([shared.read_text(), (self.tree / "src/hard.cu").read_text()], [CALL, PORTED_CALL])
        self.assertTrue((self.tree / "soft.cu").is_symlink())
        self.assertEqual(target.read_text(), PORTED_CALL)

    def test_failed_write(self):
        path = self.write("a.cu", CALL * 1000)
        result = self.port(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)))
        self.assertEqual(result.returncode, 1)
        self.assertIn("a.cu: not written", result.stderr)
        self.assertEqual(path.read_text(), CALL * 1000)
        self.assertEqual(list(self.tree.iterdir()), [path])

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_owner(self):
        path = self.write("a.cu", CALL)
        os.chown(path, 1234, 5678)
        self.port()
        self.assertEqual((path.read_text(), path.stat().st_uid, path.stat().st_gid), (PORTED_CALL, 1234, 5678))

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

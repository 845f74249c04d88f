"""Runs tools/ramjet-port on small trees, against Ramjet's real headers."""

import os
import re
import resource
import runpy
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools/ramjet-port"
CALL = "#include <thrust/sort.h>\nthrust::sort(a, b);\n"
PORTED_CALL = CALL.replace("thrust", "ramjet")


class InFolder(unittest.TestCase):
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


class Port(InFolder):
    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.tree, capture_output=True, check=True)

    def check(self, text, expected, name="a.cu", notes=()):
        """`notes` has a part of each note that the script must print, and it may print no others."""
        path = self.write(name, text)
        for _ in range(2):  # the second run must change nothing more
            result = self.port()
            self.assertEqual(path.read_text(), expected)
            self.assertEqual(result.returncode, 1 if notes else 0, result.stderr)
            for note in *notes, f"by hand: {len(notes)}\n":
                self.assertIn(note, result.stderr)

    def adds(self, text, **options):
        """The lines of `text` that begin with + are those that the script must add."""
        expected = re.sub(r"(?m)^\+", "", text).replace("thrust::", "ramjet::").replace("<thrust/", "<ramjet/")
        self.check(re.sub(r"(?m)^\+.*\n", "", text), expected, **options)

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
            "#include <thrust/mr/allocator.h>\n#include <thrust/device_vector.h>\n"
            "using namespace thrust;\nusing namespace ::thrust;\nnamespace t = thrust;\nnamespace p = thrust::mr;\n"
            "namespace thrust {\n}  // namespace thrust\nnamespace thrust::detail {}\n"
            "int f() { using namespace thrust; return ::thrust :: get<1'000>(thrust::make_pair('\"', thrust::seq)); }\n"
        )

    def test_namespace_macros(self):
        self.check(
            "THRUST_NAMESPACE_BEGIN\nTHRUST_NS_QUALIFIER::plus<int> p;\nTHRUST_NAMESPACE_END\n",
            "#include <ramjet/functional.h>\nnamespace ramjet {\n::ramjet::plus<int> p;\n}\n",
        )

    def test_macros(self):
        self.renames(
            "#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP\n#include <thrust/version.h>\n"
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
            '#include "thrust/nozzle.h"\n#include <thrust/nozzle.h>\n'
            "#ifdef THRUST_FOO_H\nint MAX_THRUST_VERSION;\n#endif\n"
            "double thrust = my_thrust_helper(my_thrust::x, engine.thrust, rocket::thrust::peak);  // thrust in kN\n"
            'double f() { puts("thrust"); return on ? thrust : 0; }\n'
        )

    def test_reports(self):
        lines = {
            "#include <thrust/detail/config.h>": "detail/config.h; include <ramjet/execution_policy.h>",
            "#include <thrust/nothing.h>": "Ramjet has no counterpart of the header",
            "THRUST_PP_CAT2(a, b);": "the macro THRUST_PP_CAT2",
            "#define THRUST_IGNORE_CUB_VERSION_CHECK": "THRUST_IGNORE_CUB_VERSION_CHECK",
            "#ifdef THRUST_NAMESPACE_BEGIN": "changes its meaning",
            'auto code = R"(thrust::plus<int> "p";)";': "a string",
            "namespace rocket { namespace thrust {} }": "nested namespace",
            "struct thrust {};": "a type of yours",
            "#define LIB thrust": "a macro stands for",
            "using T = thrust::detail::true_type;": "thrust::detail::true_type; use the trait",
            "using namespace thrust::detail;": "the name thrust::detail;",
            "void f() { thrust::cuda_cub::throw_on_error(status); }": "throw ramjet::system_error",
            "void g() { throw thrust::system::detail::bad_alloc(); }": "use std::bad_alloc",
            "auto later = thrust::async::reduce(a, b);": "par_nosync",
            "template <> struct thrust::detail::is_proxy_reference<P> {};": "delete the specialisation",
        }
        path = self.write("a.cu", "\n".join(lines))
        result = self.port()
        self.assertEqual((path.read_text(), result.returncode), ("\n".join(lines), 1))
        notes = result.stderr.splitlines()[:-1]
        self.assertEqual(len(notes), len(lines), result.stderr)
        for number, (note, expected) in enumerate(zip(notes, lines.values()), 1):
            self.assertRegex(note, f"^a.cu:{number}: .*{re.escape(expected)}")

    def test_reports_within_the_namespace(self):
        self.renames(
            "#include <thrust/functional.h>\n"
            "namespace thrust { namespace detail {\ntemplate <> struct is_proxy_reference<P> : true_type {};\n} }\n"
            "namespace thrust { template <> struct less<P> {}; }\n"
            "namespace thrust::cuda_cub {}\n"
            "namespace t = thrust; t::detail::any_assign x;\n",
            notes=["a.cu:3: Ramjet has no", "a.cu:5: Ramjet's less is cuda::std::less", "open ramjet::cuda", "a.cu:7"],
        )

    def test_notes_have_the_new_lines(self):
        text = "thrust::fill(a, b, 0);\nthrust::detail::nothing();\n"
        self.check(text, "#include <ramjet/fill.h>\n" + text.replace("thrust", "ramjet", 1), notes=["a.cu:3: "])

    def test_advice_is_on_the_porting_page(self):
        page = (TOOL.parents[1] / "docs/porting.md").read_text()
        for pattern in runpy.run_path(TOOL.parent / "ramjet_port/advice.py")["INSTEAD"]:
            self.assertRegex(page, rf"(?m)^\| [^|]*\b{pattern.split('|')[0]}`")

    def test_includes_keep_their_conditions(self):
        self.adds(
            "// A licence.\n#ifndef A_H\n#define A_H\n"
            "+#ifdef CPU\n+#else\n+#include <ramjet/fill.h>\n+#endif\n"
            "void f() {\n#ifdef CPU\n#else\nthrust::fill(a, b, 0);\n#endif\n}\n"
            "#if GPU\n#include <thrust/sort.h>  // sorts\n+#include <ramjet/extrema.h>\n#endif\n"
            "#if GPU\nauto m = thrust::min_element(a, b), n = thrust::max_element(a, b);\n#endif\n#endif\n"
        )

    def test_includes_of_the_project_count(self):
        self.write("include/app/common.h", "#include <thrust/sort.h>\n#include <iostream>\n")
        self.adds(
            "#include <app/common.h>\n+#include <cub/cub.cuh>\n+#include <ramjet/count.h>\n"
            "void f() { thrust::sort(a, b); std::cout << thrust::count(a, b, cub::WARP); }\n"
        )

    def test_every_spelling_of_a_name_gets_its_include(self):
        self.write("app.h", "#include <thrust/version.h>\nnamespace app { namespace par = ::thrust; }\n")
        self.adds(
            '#include "app.h"\n#include <thrust/version.h>\n'
            + "".join(f"+#include <ramjet/{name}.h>\n" for name in ("count", "fill", "reverse", "scan", "tabulate"))
            + "#define SCAN(kind) thrust::kind ## _scan\n#define IF(what) thrust::count_##what\n#define LIB ramjet\n"
            "void own(int*);\nvoid merge(int*);\n"
            "void f() { app::par::fill(a, b, 0); other::par::sort(a, b); SCAN(inclusive)(a, b, c); IF(if)(a, b, p);\n"
            "LIB::tabulate(a, b, g); reverse(v.begin(), v.end()); merge(v.begin()); v.replace(v.begin()); }\n"
        )

    def test_a_file_may_lean_on_thrust_without_naming_it(self):
        self.write("app.h", "#include <thrust/version.h>\n")
        self.adds(
            '#include "app.h"\n+#include <cassert>\n+#include <cuda/cmath>\n+#include <iostream>\n'
            "void f() { assert(n); std::cout << cuda::ceil_div(n, 2); }\n"
        )
        self.keeps("void f() { assert(n); }\n")

    def test_headers_named_by_macros(self):
        self.renames("#define VECTOR <thrust/host_vector.h>\n#define HEADER(name) <thrust/name.h>\n#include VECTOR\n")
        self.keeps(
            '#define A <thrust/nothing.h>\n#define B "thrust/sort.h"\n', notes=["cu:1: Ramjet has", "cu:2: a str"]
        )

    def test_reports_of_names_that_exist_but_differ(self):
        self.renames(
            "#include <thrust/execution_policy.h>\n#include <thrust/fill.h>\n"
            "namespace thrust { namespace mr { template <class> class unsynchronized_pool_resource; } }\n"
            "void f() { thrust::fill<int*, int>(a, b, 0); }\n"
            "void g() { thrust::fill<S, int*>(thrust::seq, a, b, 0); }\n"
            "using namespace thrust;\nusing T = detail::true_type;\nusing U = detail::mine;\n",
            notes=["cu:3: Ramjet's unsynchronized_pool_resource is an alias", "cu:4: without a policy", "cu:7: "],
        )

    def test_included_files_of_any_name(self):
        headers = self.write("lib/SVD", '#include "../lib/steps.def"\n' + CALL), self.write("lib/steps.def", CALL)
        self.renames("#include <lib/SVD>\nthrust::sort(a, b);\n")
        for path in headers:
            self.assertTrue(path.read_text().endswith(PORTED_CALL), path)

    def test_other_languages_are_listed(self):
        files = {"a.pyx": 'cdef extern from "thrust/sort.h":', "ci.yml": "run: make F=-DTHRUST_DEVICE_SYSTEM=2"}
        for name, text in {**files, "README": CALL}.items():
            self.write(name, text)
        notes = self.port().stderr.splitlines()[:-1]
        self.assertEqual(notes, [f"{name}: not ported, though it names Thrust; rename by hand" for name in files])

    def test_names_come_from_the_headers(self):
        headers = self.tree / "new/ramjet"
        self.write("new/ramjet/version.h", "")
        self.write("new/ramjet/novel.h", "namespace ramjet { template <class T> T novelty(T x) { return x; } }")
        path = self.write("a.cu", "int x = thrust::novelty(1);\n")
        self.assertEqual(self.port("--include-dir", headers.parent, path).returncode, 0)
        self.assertEqual(path.read_text(), "#include <ramjet/novel.h>\nint x = ramjet::novelty(1);\n")

    def test_interop(self):
        self.write("a.cu", '#include "policy.h"\n' + CALL)
        self.adds(
            "#pragma once\n+#ifdef USE_RMM\n+#include <ramjet/interop/thrust.h>\n+#endif\n"
            "#ifdef USE_RMM\n#include <rmm/exec_policy.hpp>\nauto policy() { return rmm::exec_policy(); }\n#endif\n",
            name="policy.h",
        )
        self.adds(
            "#include <thrust/device_vector.h>\n+#include <ramjet/interop/thrust.h>\n"
            "thrust::device_vector<int, rmm::mr::thrust_allocator<int>> v;\n",
            name="vector.cu",
        )
        self.keeps("#include <rmm/exec_policy.hpp>\n", name="unrelated.cu")

    def test_wrapped_namespace_without_its_flag(self):
        self.check(
            "#include <thrust/sort.h>\nnamespace thrust = lib::thrust;\nvoid f() { ::lib::thrust::sort(a, b); }\n",
            "#include <ramjet/sort.h>\n\nvoid f() { ::ramjet::sort(a, b); }\n",
        )
        self.keeps("namespace lib { namespace thrust {} }\nlib::thrust::detail::x y;\n", notes=["move", "detail::x"])

    def test_standard(self):
        self.write("a.cu", CALL)
        self.keeps("all:\n\tnvcc a.cu  # -std=c++20\n", name="Makefile", notes=["Makefile:1: Ramjet needs C++20"])
        self.keeps("all:\n\tnvcc -std=c++20 a.cu\n", name="Makefile")
        self.keeps(
            "set(CMAKE_CUDA_STANDARD 17)\ntarget_compile_features(a PUBLIC cxx_std_14)\nfind_package(Thrust)\n",
            name="CMakeLists.txt",
            notes=["txt:1: Ramjet needs C++20", "txt:2: Ramjet needs C++20", "txt:3: use find_package(ramjet)"],
        )

    def test_no_named_file_is_passed_over(self):
        odd, prose, binary = self.write("a.kernel", CALL), self.write("a.md", CALL), self.write("a.h", "\0" + CALL)
        result = self.port()
        self.assertEqual((odd.read_text(), result.returncode), (CALL, 1))
        self.assertIn("a.kernel: not ported, though it names Thrust", result.stderr)
        self.assertEqual(self.port(".", "a.kernel").returncode, 0)
        result = self.port("a.md", "a.h")
        self.assertEqual([odd.read_text(), prose.read_text(), binary.read_text()], [PORTED_CALL, CALL, "\0" + CALL])
        self.assertRegex(result.stderr, "a.md: not ported.*\na.h: not ported.*\n.*by hand: 2")

    def test_bytes_and_mode(self):
        text = "{0}// caf\xe9{1}{2}thrust::fill(a, b, 0);{1}thrust::fill(b, c, 1);"
        files = {}
        for encoding, mark in ("latin-1", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"):
            for end in "\n", "\r\n", "\r":
                path = self.write(f"{len(files)}.cpp", text.format(mark, end, "").encode(encoding))
                path.chmod(0o751)
                ported = text.format(mark, end, f"#include <ramjet/fill.h>{end}").replace("thrust", "ramjet")
                files[path] = ported.encode(encoding)
        marked = self.write("marked.cpp", "\ufeffthrust::pair<A, B> p;")
        files[marked] = "\ufeff#include <ramjet/pair.h>\nramjet::pair<A, B> p;".encode()
        marked.chmod(0o751)
        self.port()
        for path, expected in files.items():
            self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (expected, 0o751))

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
        old, new = (re.sub("(?m)^(?=.)", sign, text) for sign, text in (("-", CALL), ("+", PORTED_CALL)))
        self.assertEqual(self.port("-n", ".").stdout, f"--- a.cu\n+++ a.cu\n@@ -1,2 +1,2 @@\n{old}{new}")
        self.assertEqual(path.read_text(), CALL)

    def test_wrong_command_line(self):
        for arguments, message in (["nowhere"], "nowhere does not exist"), (["--include-dir=.", "."], "are not in"):
            result = self.port(*arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()

"""Ports a tree of awkward but ordinary Thrust code, and builds it. The arguments are a host compiler's command."""

import subprocess
import sys
import unittest

from test_port import InFolder

COMPILER = [*sys.argv[1:], "-DRAMJET_DEVICE_SYSTEM=RAMJET_DEVICE_SYSTEM_CPP", "-Iinclude"]

TREE = {
    "Makefile": "FLAGS = -std=c++20 -DTHRUST_CUB_WRAPPED_NAMESPACE=mylib\n",
    "include/app/common.h": r"""#ifndef APP_COMMON_H
#define APP_COMMON_H
#include "thrust/sort.h"
namespace thrust = mylib::thrust;
namespace th = thrust;
#define ON_ALL(algorithm, v) thrust::algorithm(v, v + 4)
#define FIRST_OF(v) \
  *thrust::        \
      min_element(v, v + 4)
#endif
""",
    "include/app/steps.inl": "mylib::thrust::tabulate(a, a + 4, thrust::negate<long>());\n",
    # It has no includes, and leans on those of the file that includes it.
    "include/app/every_other.h": """#pragma once
class every_other : public thrust::iterator_adaptor<every_other, int*> {
 public:
  using iterator_adaptor::iterator_adaptor;

 private:
  friend class thrust::iterator_core_access;
  int& dereference() const { return base()[1]; }
};
template <>
struct mylib::thrust::proclaim_contiguous_iterator<every_other> : thrust::false_type {};
""",
    "src/leaning.cpp": """#include <app/common.h>
#include "../include/app/every_other.h"

#if THRUST_VERSION < 200000 || THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CPP
#error "the macros are gone"
#endif

namespace rocket {
struct engine { double thrust; };
}

int leaning(int* a, rocket::engine e) {
#include "app/steps.inl"
  thrust::sequence(thrust::host, a, a + 4);
  ON_ALL(reverse, a);
  th::replace(a, a + 4, 1, 1'000);
  ::mylib::thrust::inclusive_scan(a, a + 4, a);
  assert(FIRST_OF(a) < INT_MAX);
  std::cout << "thrust: " << e.thrust << '"';
  return *every_other(a) + thrust::template get<0>(thrust::make_tuple(1, 2));
}
""",
    # Names of the standard library that Ramjet has too, but Thrust does not.
    "src/beside_std.cpp": """#include <thrust/device_vector.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <algorithm>
#include <ranges>
#include <string_view>
using namespace std;
using namespace thrust;

bool beside_std(vector<int>& v, string_view text) {
  nth_element(v.begin(), v.begin() + 1, v.end());
  erase(v, 0);
  return includes(v.begin(), v.end(), v.begin(), v.end()) && ranges::empty(text | views::drop(1));
}
""",
    "src/unqualified.cpp": """#include <thrust/sort.h>
using namespace mylib::thrust;
using namespace mylib::thrust::placeholders;

static int histogram(int x) { return x; }

THRUST_NAMESPACE_BEGIN
inline int twice(int x) { return 2 * x; }
THRUST_NAMESPACE_END

int unqualified(int* a) {
  transform(seq, a, a + 4, make_constant_iterator(2), a, _1 * _2);
  return histogram(*max_element(host, a, a + 4)) + mylib::thrust::twice(reduce(a, a + 4));
}
""",
}

# What the porting page says to write in place of Thrust's internals.
BY_HAND = """#include <cuda/std/type_traits>
#include <ramjet/device_vector.h>
#include <ramjet/execution_policy.h>
#include <ramjet/system/cuda/error.h>

using any_assign = ramjet::discard_iterator<>::value_type;
using stream_policy = ramjet::cuda::par_t;
static_assert(cuda::std::is_same_v<ramjet::iterator_value_t<ramjet::device_ptr<int>>, int>);

void by_hand(cudaError_t status, ramjet::device_ptr<int> p) {
  ramjet::fill_n(ramjet::select_system(ramjet::device_system_tag{}, ramjet::any_system_tag{}), p, 1, 0);
  if (status != cudaSuccess) throw ramjet::system_error(status, ramjet::cuda_category());
}
"""


class PortedTree(InFolder):
    def test_builds(self):
        paths = [self.write(name, text) for name, text in {**TREE, "src/by_hand.cpp": BY_HAND}.items()]
        result = self.port()
        self.assertEqual(result.returncode, 0, result.stderr)
        ported = [path.read_text() for path in paths]
        self.assertIn("0 of 8 files changed; left to do by hand: 0", self.port().stderr)
        self.assertNotIn("thrust::", "".join(ported))
        sources = [path for path in paths if path.suffix == ".cpp"]
        build = subprocess.run([*COMPILER, *sources], cwd=self.tree, capture_output=True, text=True, check=False)
        self.assertEqual(build.returncode, 0, "\n".join([*ported, build.stderr]))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])

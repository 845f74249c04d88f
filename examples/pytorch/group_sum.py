"""Builds the group_sum extension and checks it against PyTorch. Exits with 77 if there is no PyTorch or no GPU."""

import sys
import unittest
from pathlib import Path

try:
    import torch
    from torch.utils import cpp_extension
except ImportError:
    print("This example needs PyTorch.")
    sys.exit(77)

HERE = Path(__file__).resolve().parent


def build() -> None:
    """Compiles the extension, unless PyTorch has it cached, and registers torch.ops.ramjet.group_sum."""
    cpp_extension.load(
        name="ramjet_group_sum",
        sources=[str(HERE / "binding.cpp"), str(HERE / "group_sum.cu")],
        extra_include_paths=[str(HERE.parents[1] / "include")],
        extra_cflags=["-std=c++20"],
        extra_cuda_cflags=["-std=c++20"],
        is_python_module=False,
    )


def sample(n: int, groups: int) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.randint(-groups // 2, groups // 2, (n,), device="cuda") * 1_000_003, torch.rand(n, device="cuda")


def in_pytorch(keys: torch.Tensor, values: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    distinct, group = torch.unique(keys, return_inverse=True)
    return distinct, values.new_zeros(len(distinct)).index_add_(0, group, values)


class GroupSum(unittest.TestCase):
    def check(self, result: tuple[torch.Tensor, torch.Tensor], keys: torch.Tensor, values: torch.Tensor) -> None:
        distinct, sums = in_pytorch(keys, values.double())
        self.assertTrue(torch.equal(result[0], distinct))
        torch.testing.assert_close(result[1], sums.float(), rtol=1e-5, atol=1e-5)

    def test_sizes_and_strides(self) -> None:
        for n, groups in [(0, 2), (1, 2), (1000, 10), (3_000_001, 2), (3_000_001, 1_000_000)]:
            keys, values = sample(n, groups)
            before = keys.clone()
            self.check(torch.ops.ramjet.group_sum(keys, values), keys, values)
            self.check(torch.ops.ramjet.group_sum(keys[::3], values[::3]), keys[::3], values[::3])
            self.assertTrue(torch.equal(keys, before))

    def test_side_stream(self) -> None:
        keys, values = sample(1_000_000, 1000)
        late_keys, side = torch.zeros_like(keys), torch.cuda.Stream()
        torch.ops.ramjet.group_sum(keys, values)  # loading the kernels would wait for every stream
        torch.cuda.synchronize()
        with torch.cuda.stream(side):
            torch.cuda._sleep(200_000_000)  # on any other stream, the sort would run before the copy
            late_keys.copy_(keys)
            result = torch.ops.ramjet.group_sum(late_keys, values)
        side.synchronize()
        self.check(result, keys, values)

    def test_scratch_memory_is_pytorchs(self) -> None:
        keys, values = sample(3_000_000, 10)
        torch.cuda.reset_peak_memory_stats()
        before = torch.cuda.memory_allocated()
        torch.ops.ramjet.group_sum(keys, values)
        # Two copies of the input are tensors, and the third is the sort's scratch memory.
        self.assertGreaterEqual(torch.cuda.max_memory_allocated() - before, 3 * (keys.nbytes + values.nbytes))
        self.assertEqual(torch.cuda.memory_allocated(), before)

    def test_another_device(self) -> None:
        if torch.cuda.device_count() < 2:
            self.skipTest("needs two GPUs")
        keys, values = (tensor.to("cuda:1") for tensor in sample(100_000, 100))
        self.check(torch.ops.ramjet.group_sum(keys, values), keys, values)
        self.assertEqual(torch.cuda.current_device(), 0)

    def test_bad_tensors(self) -> None:
        keys, values = sample(6, 2)
        for message, arguments in [
            ("one CUDA device", (keys.cpu(), values.cpu())),
            ("one CUDA device", (keys, values.cpu())),
            ("int64 keys and float32 values", (keys.int(), values)),
            ("int64 keys and float32 values", (keys, values.half())),
            ("dense tensors", (keys, values.to_sparse())),
            ("two vectors of one length", (keys, values[1:])),
            ("two vectors of one length", (keys.view(2, 3), values.view(2, 3))),
            ("no gradient", (keys, values.clone().requires_grad_())),
        ]:
            with self.assertRaisesRegex((TypeError, ValueError), message):
                torch.ops.ramjet.group_sum(*arguments)


if __name__ == "__main__":
    if not torch.cuda.is_available():
        print("This example needs a GPU.")
        sys.exit(77)
    torch.manual_seed(1)
    build()
    unittest.main()

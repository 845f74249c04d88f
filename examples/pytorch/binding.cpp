// Makes `sum_groups` the operator torch.ops.ramjet.group_sum.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

#include "group_sum.h"

char* torch_allocator::allocate(std::size_t bytes) {
  return static_cast<char*>(c10::cuda::CUDACachingAllocator::raw_alloc(bytes));
}

void torch_allocator::deallocate(char* block, std::size_t /*bytes*/) {
  c10::cuda::CUDACachingAllocator::raw_delete(block);
}

static std::tuple<at::Tensor, at::Tensor> group_sum(const at::Tensor& keys, const at::Tensor& values) {
  TORCH_CHECK_VALUE(keys.is_cuda() && values.device() == keys.device(),
                    "group_sum needs keys and values on one CUDA device, not on ", keys.device(), " and ",
                    values.device());
  TORCH_CHECK_TYPE(keys.scalar_type() == at::kLong && values.scalar_type() == at::kFloat,
                   "group_sum needs int64 keys and float32 values, not ", keys.scalar_type(), " and ",
                   values.scalar_type());
  TORCH_CHECK_TYPE(keys.layout() == at::kStrided && values.layout() == at::kStrided, "group_sum needs dense tensors");
  TORCH_CHECK_VALUE(keys.dim() == 1 && values.sizes() == keys.sizes(),
                    "group_sum needs two vectors of one length, not shapes ", keys.sizes(), " and ", values.sizes());
  TORCH_CHECK_VALUE(!values.requires_grad(), "group_sum has no gradient: pass values.detach()");

  const c10::cuda::CUDAGuard on_their_device(keys.device());
  const at::Tensor k = keys.clone(at::MemoryFormat::Contiguous), v = values.clone(at::MemoryFormat::Contiguous);
  const at::Tensor distinct = k.new_empty(k.sizes()), sums = v.new_empty(v.sizes());
  const std::int64_t groups =
      sum_groups(c10::cuda::getCurrentCUDAStream(), k.data_ptr<std::int64_t>(), v.data_ptr<float>(), k.numel(),
                 distinct.data_ptr<std::int64_t>(), sums.data_ptr<float>());
  return {distinct.narrow(0, 0, groups).clone(), sums.narrow(0, 0, groups).clone()};  // which frees the spare room
}

TORCH_LIBRARY(ramjet, operators) {
  operators.def("group_sum(Tensor keys, Tensor values) -> (Tensor, Tensor)", &group_sum);
}

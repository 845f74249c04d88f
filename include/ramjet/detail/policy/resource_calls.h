// How to call a memory resource: Ramjet's, or libcu++'s in its spellings before and since CCCL 3.1.
#pragma once

#include <ramjet/detail/base/handles.h>

#include <concepts>

struct CUstream_st;  // what a cudaStream_t points to

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A `cuda::stream_ref`, or any other type whose `get()` returns a stream.
template <class T>
concept stream_holder = requires(const T& stream) {
  { stream.get() } -> std::same_as<CUstream_st*>;
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Stream>
RAMJET_HOST_DEVICE CUstream_st* stream_handle(const Stream& stream) {
  if constexpr (stream_holder<Stream>) {
    return stream.get();
  } else {
    return stream;
  }
}

/// With `Ordered`, it uses the resource's stream-ordered calls if there are any.
template <bool Ordered>
struct resource_calls {
  static constexpr std::size_t usual = alignof(std::max_align_t);

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Resource>
  RAMJET_HOST_DEVICE static auto allocate(Resource& resource, std::size_t bytes, [[maybe_unused]] CUstream_st* stream,
                                          std::size_t alignment = usual) {
    if constexpr (Ordered && takes_stream_last<Resource>) {
      return resource.allocate_async(bytes, alignment, stream);
    } else if constexpr (Ordered && takes_stream_first<Resource>) {
      return resource.allocate(stream, bytes, alignment);
    } else if constexpr (says_sync<Resource>) {
      return resource.allocate_sync(bytes, alignment);
    } else {
      return detail::allocate_address(resource, bytes, alignment);
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Resource>
  RAMJET_HOST_DEVICE static void deallocate(Resource& resource, void* block, std::size_t bytes,
                                            [[maybe_unused]] CUstream_st* stream, std::size_t alignment = usual) {
    if constexpr (Ordered && takes_stream_last<Resource>) {
      resource.deallocate_async(block, bytes, alignment, stream);
    } else if constexpr (Ordered && takes_stream_first<Resource>) {
      resource.deallocate(stream, block, bytes, alignment);
    } else if constexpr (says_sync<Resource>) {
      resource.deallocate_sync(block, bytes, alignment);
    } else {
      detail::deallocate_address(resource, block, bytes, alignment);
    }
  }

 private:
  template <class Resource>
  static constexpr bool takes_stream_last =
      requires(Resource& r, std::size_t n, CUstream_st* s) { r.allocate_async(n, n, s); };
  template <class Resource>
  static constexpr bool takes_stream_first =
      requires(Resource& r, std::size_t n, CUstream_st* s) { r.allocate(s, n, n); };
  template <class Resource>
  static constexpr bool says_sync = requires(Resource& r, std::size_t n) { r.allocate_sync(n, n); };
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END

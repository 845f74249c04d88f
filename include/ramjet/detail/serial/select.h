#pragma once

#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/common/selection.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Keep, class Output, class Rejected>
RAMJET_HOST_DEVICE pair<Output, Rejected> select(const policy<D>& /*exec*/, Input first, Input last, Stencil stencil,
                                                 Keep keep, Output out, Rejected rejected) {
  for (; first != last; ++first, ++stencil) {
    auto&& item = detail::deref(first);
    if (keep(item, detail::deref(stencil))) {
      detail::assign(detail::deref(out), item);
      ++out;
    } else {
      detail::assign(detail::deref(rejected), item);
      ++rejected;
    }
  }
  return {out, rejected};
}

/// Compares each item with a copy of the last one kept, as the standard library does.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Input, class Output, class Equal>
RAMJET_HOST_DEVICE Output unique(Input first, Input last, Output out, Equal equal) {
  for (; first != last; ++out) {
    value_t<Input> kept = detail::deref(first);
    while (++first != last && detail::call_with(equal, kept, detail::deref(first))) {
    }
    detail::assign(detail::deref(out), kept);
  }
  return out;
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END

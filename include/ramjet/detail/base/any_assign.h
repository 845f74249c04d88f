#pragma once

#include <ramjet/detail/config.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

struct any_assign {
  any_assign() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE any_assign(const T& /*value*/) {}
  any_assign(const any_assign&) = default;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const any_assign& operator=(const any_assign& /*value*/) const { return *this; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE const any_assign& operator=(const T& /*value*/) const {
    return *this;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END

// Ranges and functors for any kind of item. Each item stands for a small number, its code, so that the standard library
// can work out every answer on plain integers. A `Kind` has:
//   type             the items' type
//   codes            how many different items there are: 2 or `all_codes`
//   alike            how many codes in a row compare as equal; with 1, the order is that of `less<type>`
//   make, code_of    from a code to an item, and back
//   range            if the items are not to be kept in a `device_vector`
#pragma once

#include <ramjet/copy.h>
#include <ramjet/functional.h>
#include <ramjet/transform.h>

#include <array>

#include "support/ordering.h"

using codes = std::vector<u32>;

inline constexpr u32 all_codes = 1 << 15, no_code = all_codes;

/// Composes the maps x -> (2 * high byte + 1) * x + low byte, which is associative and does not commute.
RAMJET_HOST_DEVICE inline u32 composed(u32 f, u32 g) {
  const u32 scale = g >> 8 << 1 | 1;
  return (scale * (f >> 8 << 1 | 1) % 256) >> 1 << 8 | (scale * f + g) % 256;
}

/// The base of functors that have state, no default constructor and a call operator that is not `const`.
class counts_calls {
 public:
  explicit counts_calls(u32* calls) : calls_(calls) {}

 protected:
  RAMJET_HOST_DEVICE void note_call() {
#ifdef __CUDA_ARCH__
    atomicAdd(calls_, 1);
#else
    __atomic_fetch_add(calls_, 1, __ATOMIC_RELAXED);
#endif
  }

 private:
  u32* calls_;
};

template <class Kind, class T = typename Kind::type>
struct functors {
  struct make {
    RAMJET_HOST_DEVICE T operator()(u32 code) const { return Kind::make(code); }
  };
  struct code_of {
    RAMJET_HOST_DEVICE u32 operator()(const T& x) const { return Kind::code_of(x); }
  };
  struct below : counts_calls {
    T bound;
    RAMJET_HOST_DEVICE bool operator()(const T& x) { return note_call(), Kind::code_of(x) < Kind::code_of(bound); }
  };
  struct join : counts_calls {
    RAMJET_HOST_DEVICE T operator()(const T& x, const T& y) {
      return note_call(), Kind::make(composed(Kind::code_of(x), Kind::code_of(y)) % Kind::codes);
    }
  };
  struct step : join {
    T by;
    RAMJET_HOST_DEVICE T operator()(const T& x) { return join::operator()(x, by); }
    RAMJET_HOST_DEVICE T operator()() { return (*this)(by); }
  };
  struct advance : step {
    template <class Item>
    RAMJET_HOST_DEVICE void operator()(Item&& x) {
      x = step::operator()(x);
    }
  };
  struct bin_of : counts_calls {
    RAMJET_HOST_DEVICE u32 operator()(const T& x) { return note_call(), Kind::code_of(x) % 50; }
  };
  struct same : counts_calls {
    RAMJET_HOST_DEVICE bool operator()(const T& x, const T& y) {
      return note_call(), Kind::code_of(x) / Kind::alike == Kind::code_of(y) / Kind::alike;
    }
  };
  struct coarse_order {
    const u32 alike;
    RAMJET_HOST_DEVICE bool operator()(const T& x, const T& y) {
      return Kind::code_of(x) / alike < Kind::code_of(y) / alike;
    }
  };
  static auto order() {
    if constexpr (Kind::alike == 1) {
      return ramjet::less<T>{};
    } else {
      return coarse_order{Kind::alike};
    }
  }
};

/// What those functors do, on codes, and the codes of two inputs. Those of `a` come in short runs.
struct model {
  u32 limit, alike, bound = limit / 2, seed = 12345 % limit;
  codes a, b;

  model(i64 n, u32 all, u32 equal) : limit(all), alike(equal), a(runs(n, 3)), b(random_items<u32>(n, 2, all)) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = static_cast<u32>(mix(a[i]) * alike + mix(i) % alike) % limit;
    a[a.size() / 3] = limit - 1;
    a[a.size() / 2] = 0;
  }

  auto below() const {
    return [this](u32 x) { return x < bound; };
  }
  auto join() const {
    return [this](u32 x, u32 y) { return composed(x, y) % limit; };
  }
  auto same() const {
    return [this](u32 x, u32 y) { return x / alike == y / alike; };
  }
  auto order() const {
    return [this](u32 x, u32 y) { return x / alike < y / alike; };
  }
  u32 step(u32 x) const { return join()(x, seed); }

  /// `f(a[i], b[i])` for each i.
  template <class F>
  codes each(F f) const {
    codes results = a;
    std::transform(a.begin(), a.end(), b.begin(), results.begin(), f);
    return results;
  }
};

// Functions, since each of Catch2's macros takes long to compile.
inline void expect(const char* call, i64 actual, i64 expected) {
  INFO(call);
  CHECK(actual == expected);
}

inline void expect(const char* call, const codes& actual, const codes& expected) {
  INFO(call);
  CHECK(actual.size() == expected.size());
  const auto wrong = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
  CHECK(wrong - actual.begin() == std::ssize(actual));
}

template <class Kind>
struct range_of : std::type_identity<ramjet::device_vector<typename Kind::type>> {};
template <class Kind>
  requires requires { typename Kind::range; }
struct range_of<Kind> : std::type_identity<typename Kind::range> {};

/// Two inputs of `n` items and two outputs of twice as many. Once it is made, it allocates no device memory.
template <class Kind>
class fixture {
  using range = typename range_of<Kind>::type;
  using F = functors<Kind>;

  std::size_t room_;
  ramjet::device_vector<u32> codes_ = ramjet::device_vector<u32>(room_), numbers_ = codes_, calls_{0, 0};
  range a_ = range(room_, Kind::make(0)), b_ = a_, x_ = a_, y_ = a_;
  counts_calls counter_{calls_.data().get()};

 public:
  using iterator = decltype(a_.begin());

  const i64 n;
  const model m{n, Kind::codes, Kind::alike};
  const iterator a = a_.begin(), a_end = a + n, b = b_.begin(), b_end = b + n, x = x_.begin(), y = y_.begin();
  const ramjet::device_vector<u32>::iterator numbers = numbers_.begin();

  const typename Kind::type seed = Kind::make(m.seed);
  const typename F::below below{counter_, Kind::make(m.bound)};
  const typename F::join join{counter_}, join_uncounted{counts_calls(calls_.data().get() + 1)};
  const typename F::step step{join, seed};
  const typename F::bin_of bin_of{counter_};
  const typename F::same same{counter_};
  const decltype(F::order()) order = F::order();

  explicit fixture(i64 size) : room_(static_cast<std::size_t>(2 * size + 50)), n(size) {}

  void load(iterator to, const codes& items) {
    ramjet::transform(codes_.begin(), ramjet::copy(items.begin(), items.end(), codes_.begin()), to, typename F::make{});
  }
  auto load_numbers(const codes& items) { return ramjet::copy(items.begin(), items.end(), numbers); }

  /// Restores the inputs, gives the outputs the codes of `b`, and forgets the calls so far.
  void reset() {
    load(a, m.a);
    for (const iterator& each : std::array{b, x, y}) load(each, m.b);
    calls_[0] = 0;
  }

  codes read(iterator first, iterator last) {
    return to_host(codes_.begin(), ramjet::transform(first, last, codes_.begin(), typename F::code_of{}));
  }
  void holds(const char* call, iterator first, iterator last, const codes& expected) {
    expect(call, read(first, last), expected);
  }
  void holds(const char* call, iterator first, const codes& expected) {
    holds(call, first, first + std::ssize(expected), expected);
  }
  void holds_numbers(const char* call, ramjet::device_vector<u32>::iterator last, const codes& expected) {
    expect(call, to_host(numbers, last), expected);
  }

  /// Checks how often the functors were called, and resets.
  void called(const char* call, i64 times) {
    expect((std::string("calls by ") + call).c_str(), calls_[0], times);
    reset();
  }
};

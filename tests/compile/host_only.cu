// Code that only the host can run is an error that names it on the device, and is silent on the host.
#include <ramjet/count.h>
#include <ramjet/device_ptr.h>
#include <ramjet/extrema.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/scan.h>
#include <ramjet/transform.h>

#include <list>
#include <string>

struct host_functor {
  int operator()(int x) const { return x + 1; }
};

struct money {
  int cents;
  money operator+(money other) const { return {cents + other.cents}; }
  money operator*(money other) const { return {cents * other.cents}; }
  bool operator<(money other) const { return cents < other.cents; }
};

template <int Mistake, class Policy>
void call(const Policy& exec, int* p, money* m) {
  const auto nested =
      ramjet::make_zip_iterator(p, ramjet::make_reverse_iterator(ramjet::make_transform_iterator(p, host_functor{})));
  if constexpr (Mistake == 1) ramjet::transform(exec, p, p + 1, p, host_functor{});
  if constexpr (Mistake == 2) ramjet::count(exec, nested, nested + 1, ramjet::make_tuple(1, 2));
  if constexpr (Mistake == 3)
    ramjet::inclusive_scan(exec, p, p + 1, ramjet::make_transform_output_iterator(p, host_functor{}));
  if constexpr (Mistake == 4) ramjet::reduce(exec, m, m + 1);
  if constexpr (Mistake == 5) ramjet::inclusive_scan(exec, m, m + 1, m, std::plus<>{});
  if constexpr (Mistake == 6) ramjet::min_element(exec, m, m + 1);
  if constexpr (Mistake == 7) ramjet::transform(exec, m, m + 1, m, ramjet::square<money>{});
}

// CASE 1 fails: host_functor::operator ?\(\)
// CASE 2 fails: host_functor::operator ?\(\)
// CASE 3 fails: host_functor::operator ?\(\)
// CASE 4 fails: money::operator ?\+
// CASE 5 fails: money::operator ?\+
// CASE 6 fails: money::operator ?<
// CASE 7 fails: money::operator ?\*
// CASE 8 compiles
void use(int* p, money* m, const std::list<std::string>& words) {
  call<CASE>(ramjet::device, p, m);
  call<1>(ramjet::host, p, m);
  call<2>(ramjet::host, p, m);
  call<3>(ramjet::seq, p, m);
  call<4>(ramjet::host, p, m);
  call<5>(ramjet::host, p, m);
  call<6>(ramjet::host, p, m);
  call<7>(ramjet::host, p, m);
  *p = static_cast<int>(ramjet::reduce(words.begin(), words.end()).size());
  *p += static_cast<int>(
      ramjet::count_if(words.begin(), words.end(), [&](const std::string& word) { return word.empty(); }));
}

// A filter, a join, a group-by on two keys, an order and a limit, in four calls. On a GPU the same query is also
// captured as a graph, and replayed on new orders.
//
//   SELECT region, year, SUM(amount) FROM orders JOIN customers ON orders.customer = customers.id
//   WHERE amount >= 500 GROUP BY region, year ORDER BY 3 DESC LIMIT 5
//
// Usage: query [ORDERS]
#include <ramjet/async.h>
#include <ramjet/copy.h>
#include <ramjet/device_vector.h>
#include <ramjet/group.h>
#include <ramjet/host_vector.h>
#include <ramjet/join.h>
#include <ramjet/top_k.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "example.h"

namespace {

using column = ramjet::device_vector<int>;
using money = std::int64_t;
using report = std::vector<std::tuple<int, int, money>>;  // region, year, total

constexpr int least_amount = 500, limit = 5;

struct orders {
  column customer, year, amount;

  explicit orders(int n) : customer(n), year(n), amount(n) {}
  int size() const { return static_cast<int>(customer.size()); }
  auto rows() { return ramjet::make_zip_iterator(customer.begin(), year.begin(), amount.begin()); }
};

struct customers {
  column id, region;
};

struct totals {
  column region, year;
  ramjet::device_vector<money> sum;

  explicit totals(int n) : region(n), year(n), sum(n) {}
  auto keys() { return ramjet::make_zip_iterator(region.begin(), year.begin()); }

  report first(std::int64_t count) const {
    report rows;
    for (int i = 0; i < count; ++i) rows.emplace_back(region[i], year[i], sum[i]);
    return rows;
  }
};

/// The query, with room for the result of each step. A customer has one row, so an order has at most one match.
class query {
 public:
  query(orders& all, const customers& known) : all_(all), known_(known) {}

  report run() {
    const auto kept =
        ramjet::copy_if(all_.rows(), all_.rows() + n_, all_.amount.begin(), large_.rows(), is_large()) - large_.rows();
    ramjet::inner_join(large_.customer.begin(), large_.customer.begin() + kept, known_.id.begin(), known_.id.end(),
                       order_rows_, customer_rows_);
    const auto ends = ramjet::group_reduce(joined_keys(), joined_keys() + order_rows_.size(), joined_amounts(),
                                           groups_.keys(), groups_.sum.begin());
    const auto best =
        ramjet::top_k_by_key(groups_.sum.begin(), ends.second, groups_.keys(), limit, best_.sum.begin(), best_.keys());
    return best_.first(best.first - best_.sum.begin());
  }

  /// The same steps, each of which leaves its length on the device for the next.
  template <class Policy>
  void enqueue(Policy exec) {
    namespace async = ramjet::async;
    const auto kept = lengths_.data(), pairs = kept + 1, groups = kept + 2, best = kept + 3;
    async::copy_if(exec, all_.rows(), all_.rows() + n_, all_.amount.begin(), large_.rows(), is_large(), kept);
    async::inner_join(exec, large_.customer.begin(), async::end(large_.customer.begin(), kept, n_), known_.id.begin(),
                      known_.id.end(), order_rows_.begin(), customer_rows_.begin(), n_, pairs);
    async::group_reduce(exec, joined_keys(), async::end(joined_keys(), pairs, n_), joined_amounts(), groups_.keys(),
                        groups_.sum.begin(), groups);
    async::top_k_by_key(exec, groups_.sum.begin(), async::end(groups_.sum.begin(), groups, n_), groups_.keys(), limit,
                        best_.sum.begin(), best_.keys(), best);
  }

  report enqueued_result() const { return best_.first(lengths_[3]); }

 private:
  using picked = ramjet::permutation_iterator<column::const_iterator, column::const_iterator>;

  static decltype(ramjet::placeholders::_1 >= 0) is_large() { return ramjet::placeholders::_1 >= int{least_amount}; }
  ramjet::zip_iterator<ramjet::tuple<picked, picked>> joined_keys() const {
    return ramjet::make_zip_iterator(picked(known_.region.begin(), customer_rows_.begin()),
                                     picked(large_.year.begin(), order_rows_.begin()));
  }
  picked joined_amounts() const { return picked(large_.amount.begin(), order_rows_.begin()); }

  orders& all_;
  const customers& known_;
  int n_ = all_.size();
  orders large_{n_};
  column order_rows_ = column(n_), customer_rows_ = column(n_);
  totals groups_{n_}, best_{limit};
  ramjet::device_vector<std::int64_t> lengths_ = ramjet::device_vector<std::int64_t>(4);
};

report by_plain_loop(const orders& all, const customers& known) {
  const ramjet::host_vector<int> customer = all.customer, year = all.year, amount = all.amount, id = known.id,
                                 region = known.region;
  std::map<int, int> region_of;
  for (std::size_t i = 0; i < id.size(); ++i) region_of[id[i]] = region[i];
  std::map<std::pair<int, int>, money> sums;
  for (int i = 0; i < all.size(); ++i) {
    if (amount[i] >= least_amount && region_of.contains(customer[i]))
      sums[{region_of[customer[i]], year[i]}] += amount[i];
  }
  report rows;
  for (const auto& [key, sum] : sums) rows.emplace_back(key.first, key.second, sum);
  std::ranges::stable_sort(rows, std::greater<>{}, [](const auto& row) { return std::get<2>(row); });
  rows.resize(std::min<std::size_t>(rows.size(), limit));
  return rows;
}

void make_up(orders& all, int customer_ids) {
  all.customer = random_numbers(all.size(), customer_ids);
  all.year = random_numbers(all.size(), 25);
  all.amount = random_numbers(all.size(), 2000);
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int customer_count = 5000;
  customers known{column(customer_count), random_numbers(customer_count, 12)};
  ramjet::sequence(known.id.begin(), known.id.end(), 0, 2);  // odd numbers are no customers
  orders all(size_argument(argc, argv, 1'000'000));
  make_up(all, 2 * customer_count);

  const report best = query(all, known).run();
  for (const auto& [region, year, sum] : best)
    std::cout << "region " << region << ", " << 2000 + year << ": " << sum << '\n';
  bool right = best == by_plain_loop(all, known);

  query chain(all, known);
#ifdef __CUDACC__
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  chain.enqueue(ramjet::cuda::par_nosync.on(stream));
  right &= cudaStreamEndCapture(stream, &graph) == cudaSuccess && cudaGraphInstantiate(&replay, graph) == cudaSuccess;
  for (int round = 0; round < 2 && right; ++round) {
    make_up(all, 2 * customer_count);
    right = cudaGraphLaunch(replay, stream) == cudaSuccess && cudaStreamSynchronize(stream) == cudaSuccess &&
            chain.enqueued_result() == by_plain_loop(all, known);
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
#else
  chain.enqueue(ramjet::device);
  right &= chain.enqueued_result() == best;
#endif
  return verdict(right);
}

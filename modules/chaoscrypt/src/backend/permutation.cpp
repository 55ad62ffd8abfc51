#include "chaoscrypt/permutation.hpp"

#include <algorithm>
#include <numeric>

namespace chaoscrypt {
namespace {

CHAOSCRYPT_SHARED void fillRanks(chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  for (std::uint32_t i = 0; i < count; ++i) ranks[i] = chaos::henonRank(key, i);
}

#ifdef __x86_64__
/// The compiler makes vectors of that loop where they have a signed product.
[[gnu::target("avx2")]] void fillRanksAvx2(chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  fillRanks(key, ranks, count);
}
#endif

void makeRanks(chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return fillRanksAvx2(key, ranks, count);
#endif
  fillRanks(key, ranks, count);
}

/// A radix sort on the high words. It is stable, and the low words, which are the indices, already rise.
void sortRanks(std::vector<std::uint64_t>& ranks) {
  std::vector<std::uint64_t> sorted(ranks.size());
  for (int shift = 32; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> next{};
    for (const std::uint64_t rank : ranks) ++next[rank >> shift & 0xff];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const std::uint64_t rank : ranks) sorted[next[rank >> shift & 0xff]++] = rank;
    ranks.swap(sorted);
  }
}

}  // namespace

std::vector<std::uint32_t> henonOrder(const chaos::HenonKey& key, std::uint32_t count) {
  std::vector<std::uint64_t> ranks(count);
  makeRanks(key, ranks.data(), count);
  sortRanks(ranks);
  std::vector<std::uint32_t> order(count);
  std::transform(ranks.begin(), ranks.end(), order.begin(),
                 [](std::uint64_t rank) { return static_cast<std::uint32_t>(rank); });
  return order;
}

PermutationId permutationId(const Plane& plane) {
  const PermutationKey& key = plane.key;
  return {key.rows.words[0], key.rows.words[1], key.columns.words[0], key.columns.words[1],
          plane.width,       plane.height,      plane.pixelBytes};
}

std::shared_ptr<const PlaneTables> PermutationCache::get(const Plane& plane) {
  const std::size_t bytes = sizeof(PlaneTables) + 4 * (std::size_t{plane.width} + plane.height);
  return cache_.get(permutationId(plane), bytes, [&plane] {
    auto tables = std::make_shared<PlaneTables>();
    tables->rows = henonOrder(plane.key.rows, plane.height);
    tables->plainOffsets.resize(plane.width);
    tables->cipherOffsets.resize(plane.width);
    const std::vector<std::uint32_t> columns = henonOrder(plane.key.columns, plane.width);
    for (std::uint32_t x = 0; x < plane.width; ++x) {
      tables->plainOffsets[x] = static_cast<std::uint16_t>(columns[x] * plane.pixelBytes);
      tables->cipherOffsets[columns[x]] = static_cast<std::uint16_t>(x * plane.pixelBytes);
    }
    return tables;
  });
}

}  // namespace chaoscrypt

#include "chaoscrypt/permutation.hpp"

#include <algorithm>

namespace chaoscrypt {

std::vector<std::uint32_t> henonOrder(const chaos::HenonKey& key, std::uint32_t count) {
  std::vector<std::uint64_t> ranks(count);
  for (std::uint32_t i = 0; i < count; ++i) ranks[i] = chaos::henonRank(key, i);
  std::sort(ranks.begin(), ranks.end());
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

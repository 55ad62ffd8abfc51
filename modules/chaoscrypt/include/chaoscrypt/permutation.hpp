// The Hénon permutation's tables, and their cache.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "chaoscrypt/chaos/henon.hpp"
#include "chaoscrypt/lru_cache.hpp"
#include "chaoscrypt/plane.hpp"

namespace chaoscrypt {

/// Entry i is the index that goes to place i.
std::vector<std::uint32_t> henonOrder(const chaos::HenonKey& key, std::uint32_t count);

/// Equal for two planes exactly if they can share their permutation tables.
using PermutationId = std::array<std::uint32_t, 7>;
PermutationId permutationId(const Plane& plane);

struct PlaneTables {
  std::vector<std::uint32_t> rows;           ///< The plain row of each cipher row.
  std::vector<std::uint16_t> plainOffsets;   ///< For each cipher pixel, where it starts in its plain row.
  std::vector<std::uint16_t> cipherOffsets;  ///< For each plain pixel, where it starts in its cipher row.
};

/// Lets the frames of a video share one sort. Thread-safe.
class PermutationCache {
 public:
  std::shared_ptr<const PlaneTables> get(const Plane& plane);

 private:
  LruCache<PermutationId, const PlaneTables> cache_{std::size_t{4} << 20};
};

}  // namespace chaoscrypt

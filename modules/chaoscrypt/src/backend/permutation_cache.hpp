#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "chaoscrypt/lru_cache.hpp"
#include "chaoscrypt/permutation.hpp"

namespace chaoscrypt {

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

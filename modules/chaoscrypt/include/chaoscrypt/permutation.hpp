#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "chaoscrypt/chaos/henon.hpp"
#include "chaoscrypt/plane.hpp"

namespace chaoscrypt {

/// Entry i is the index that goes to place i.
std::vector<std::uint32_t> henonOrder(const chaos::HenonKey& key, std::uint32_t count);

/// Equal for two planes exactly if they can share their permutation tables.
using PermutationId = std::array<std::uint32_t, 7>;
PermutationId permutationId(const Plane& plane);

}  // namespace chaoscrypt

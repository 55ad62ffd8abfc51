#pragma once

#include <cstdint>

#include "chaoscrypt/chaos/lanes.hpp"

namespace chaoscrypt::chaos {

struct HenonKey {
  std::uint32_t words[2];
};

/// The Hénon map with a = 1.4 and b = 0.3, in Q2.30, scaled so that u = 1.4 x.
struct Henon {
  std::uint32_t u, v;

  /// Wider seeds escape from the attractor.
  CHAOSCRYPT_SHARED Henon(std::uint32_t seed0, std::uint32_t seed1)
      : u(OneLane::shiftSigned(seed0, 1)), v(OneLane::shiftSigned(seed1, 2)) {}

  CHAOSCRYPT_SHARED void step() {
    const std::uint32_t next =
        1503238554U - (OneLane::highSigned(u, u) << 2) + OneLane::highSigned(v, 1288490189U);
    v = u;
    u = next;
  }
};

/// Sorting these ranks gives the permutation: the low word of the i-th smallest is the index that goes to i.
CHAOSCRYPT_SHARED std::uint64_t henonRank(const HenonKey& key, std::uint32_t index) {
  const std::uint32_t seed0 = nextSeed(0U, index, key.words[0]);
  Henon orbit(seed0, nextSeed(seed0, index, key.words[1]));
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 17; ++i) orbit.step();
  return std::uint64_t{OneLane::rotate16(orbit.u)} << 32 | index;
}

}  // namespace chaoscrypt::chaos

#pragma once

#include <gtest/gtest.h>

#include "session/target.hpp"

namespace chaoscrypt::stress {

/// Three chunks, the last one short.
inline const MemoryShare kSmallMemory{90, (5 << 20) + 48, 2 << 20};

inline std::uint64_t wrongInNextFrame(Workload& workload, bool injectFault) {
  Round round = workload.run(1, injectFault);
  std::uint64_t wrong = round.wrong;
  while (round.frames == 0) {
    round = workload.run(1, false);
    wrong += round.wrong;
  }
  return wrong;
}

/// A sound device passes, one bit fails it, and the fault does not linger.
inline void expectOnlyTheInjectedFault(const Target& target, Kind kind) {
  SCOPED_TRACE(nameOf(kind));
  const std::unique_ptr<Workload> workload = target.prepare(kind);
  EXPECT_EQ(wrongInNextFrame(*workload, false), 0U);
  const std::uint64_t wrong = wrongInNextFrame(*workload, true);
  if (kind == Kind::Tensor) {
    // Whole rows, so the NaNs among the infinities are counted too.
    EXPECT_TRUE(wrong > 0 && wrong % Product::kSide == 0) << wrong;
  } else if (kind == Kind::Cipher) {
    EXPECT_GT(wrong, 1U);
  } else {
    EXPECT_EQ(wrong, 1U);
  }
  EXPECT_EQ(wrongInNextFrame(*workload, false), 0U);
}

}  // namespace chaoscrypt::stress

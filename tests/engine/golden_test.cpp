#include <gtest/gtest.h>

#include "support/vectors.hpp"

namespace chaoscrypt::test {
namespace {

TEST(Golden, EveryVectorHasItsOutcomeOnEveryCpuBackEnd) {
  const std::vector<Vector> vectors = readVectors("tests/golden/1");
  ASSERT_GT(vectors.size(), 70U);
  std::vector<CpuOptions> backends{{1, Backend::Reference}};
  for (const VectorUnit unit : availableVectorUnits()) backends.push_back({3, Backend::OpenMp, unit});
  for (const Vector& vector : vectors) {
    for (const CpuOptions& cpu : backends)
      EXPECT_EQ(outcomeOnCpu(vector, cpu), vector.outcome) << vector.name;
  }
}

}  // namespace
}  // namespace chaoscrypt::test

#include "support/gpu.hpp"

#include "injection.hpp"
#include "session/session.hpp"

namespace chaoscrypt::stress {
namespace {

using GpuStress = test::GpuTest;

TEST_F(GpuStress, EachWorkloadFindsOnlyTheInjectedFault) {
  for (const Kind kind : kKinds) expectOnlyTheInjectedFault(gpuTarget(0, kSmallMemory), kind);
}

TEST_F(GpuStress, AResultCannotPassTwice) {
  const auto queue = openGpuQueue(0, false);
  const Word words[] = {0, 1, 2, 3, 4};
  void* const result = queue->upload(words, sizeof words);
  const void* const answer = queue->upload(words, sizeof words);
  queue->compare(result, answer, 5, 1);
  EXPECT_EQ(queue->finish().wrongOf(5), 0U);
  queue->compare(result, answer, 5, 1);
  EXPECT_EQ(queue->finish().wrongOf(5), 5U);
}

TEST_F(GpuStress, UnsanitizedLackOfMemoryIsNoDeviceError) {
  const auto queue = openGpuQueue(0, false);
  EXPECT_THROW(queue->allocate(2 * queue->freeBytes()), Untestable);
}

TEST_F(GpuStress, UnsanitizedMixedRunPasses) {
  Settings settings;
  settings.kinds.assign(std::begin(kKinds), std::end(kKinds));
  settings.seconds = 0.3;
  EXPECT_EQ(runSession({gpuTarget(0, kSmallMemory)}, settings).verdict(), Verdict::Passed);
}

}  // namespace
}  // namespace chaoscrypt::stress

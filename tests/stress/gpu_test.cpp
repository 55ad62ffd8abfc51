#include "support/gpu.hpp"

#include "injection.hpp"
#include "session/session.hpp"

namespace chaoscrypt::stress {
namespace {

using GpuStress = test::GpuTest;

TEST_F(GpuStress, LengthyEachWorkloadFindsOnlyTheInjectedFault) {
  for (const int workloads : {1, 4}) {
    for (const Kind kind : kKinds) expectOnlyTheInjectedFault(gpuTarget(0, kSmallMemory, workloads), kind);
  }
}

TEST_F(GpuStress, APatternIsCheckedWordByWord) {
  constexpr std::size_t kWords = 100'002;
  const Pattern pattern{5, 3};
  const auto queue = openGpuQueue(0);
  auto* const memory = static_cast<Word*>(queue->allocate(kWords * sizeof(Word)));
  queue->fill(memory, kWords, pattern);
  queue->flipBit(memory + kWords - 1, 40);
  queue->verify(memory, kWords, pattern);
  const Tally tally = queue->finish();
  EXPECT_EQ(tally.wrongOf(kWords), 1U);
  EXPECT_EQ(tally.sum, pattern.sumOf(kWords) + (Word{1} << 40));
}

TEST_F(GpuStress, AProductIsCheckedElementByElement) {
  constexpr std::size_t kSide = Product::kSide;
  constexpr std::uint16_t kHalfOne = 0x3c00;
  // More tiles than a card has multiprocessors, so that blocks take a second one.
  constexpr int kCopies = 3;
  const std::vector<std::uint16_t> ones(kSide * Product::kDepth, kHalfOne);
  std::vector<float> answer(kSide * kSide, Product::kDepth);
  answer.back() = 0;
  const auto queue = openGpuQueue(0);
  const auto* const factor = static_cast<std::uint16_t*>(queue->upload(ones.data(), ones.size() * 2));
  queue->multiply({factor, factor, static_cast<float*>(queue->upload(answer.data(), answer.size() * 4))},
                  kCopies);
  EXPECT_EQ(queue->finish().wrongOf(kCopies * answer.size()), Word{kCopies});
}

TEST_F(GpuStress, AResultCannotPassTwice) {
  const auto queue = openGpuQueue(0);
  const Word words[] = {0, 1, 2, 3, 4};
  void* const result = queue->upload(words, sizeof words);
  const void* const answer = queue->upload(words, sizeof words);
  queue->compare(result, answer, 5, 1);
  EXPECT_EQ(queue->finish().wrongOf(5), 0U);
  queue->compare(result, answer, 5, 1);
  EXPECT_EQ(queue->finish().wrongOf(5), 5U);
}

TEST_F(GpuStress, UnsanitizedLackOfMemoryIsNoDeviceError) {
  const auto queue = openGpuQueue(0);
  EXPECT_THROW(queue->allocate(2 * queue->freeBytes()), Untestable);
}

TEST_F(GpuStress, UnsanitizedMixedRunPasses) {
  Settings settings;
  settings.kinds.assign(std::begin(kKinds), std::end(kKinds));
  settings.seconds = 0.3;
  EXPECT_EQ(runSession({gpuTarget(0, kSmallMemory, 4)}, settings).verdict(), Verdict::Passed);
}

}  // namespace
}  // namespace chaoscrypt::stress

#include <algorithm>
#include <utility>
#include <vector>

#include "workloads/workload.hpp"

namespace chaoscrypt::stress {
namespace {

/// Odd, so no two words of a pattern are alike, and dense in bits, so neighbours differ in half of theirs.
constexpr Word kScatter = 0x9e3779b97f4a7c15;

/// Passes come in pairs of a pattern and its complement, so that every cell holds both values. Every other
/// pair depends on the address, which shows wrong decoding; between them are solid words and a walking bit.
Pattern patternOf(std::uint64_t pass, std::uint64_t firstWord) {
  const std::uint64_t pair = pass / 2;
  const Word solids[] = {0, 0x5555555555555555, Word{1} << pair / 6 % 64};
  const Pattern pattern = pair % 2 == 0 ? Pattern{(firstWord + (pair << 40)) * kScatter, kScatter}
                                        : Pattern{solids[pair / 2 % 3], 0};
  return pass % 2 == 0 ? pattern : Pattern{~pattern.first, -pattern.step};
}

class MemoryWorkload final : public Workload {
 public:
  MemoryWorkload(std::unique_ptr<Queue> queue, const MemoryShare& share) : queue_(std::move(queue)) {
    const std::size_t free = queue_->freeBytes();
    words_ = share.bytes.value_or(free / 100 * share.percent) / (2 * sizeof(Word)) * 2;
    if (words_ == 0 || words_ * sizeof(Word) > free) {
      throw Untestable("only " + std::to_string(free >> 20) +
                       " MiB of memory are free. Free some, or ask for less.");
    }
    const std::size_t chunkWords = share.chunkBytes / sizeof(Word);
    for (std::size_t first = 0; first < words_; first += chunkWords) {
      const std::size_t words = std::min(chunkWords, words_ - first);
      chunks_.push_back({static_cast<Word*>(queue_->allocate(words * sizeof(Word))), first, words});
    }
  }

  /// A turn checks one chunk and fills it anew, so the data rests while all the others have theirs. The first
  /// pass checks what it has just written, so that a short run has checked all that it touched.
  Round run(int turns, bool injectFault) override {
    Tally due;
    for (int turn = 0; turn < turns; ++turn, ++turnsDone_) {
      const std::uint64_t pass = turnsDone_ / chunks_.size();
      const Chunk& chunk = chunks_[turnsDone_ % chunks_.size()];
      const Pattern held = patternOf(pass, chunk.first);
      if (pass == 0) {
        queue_->fill(chunk.memory, chunk.words, held);
        checkedWords_ += chunk.words;
      }
      if (injectFault && turn == 0) queue_->flipBit(chunk.memory + chunk.words / 3, 17);
      queue_->verify(chunk.memory, chunk.words, held);
      due.checked += chunk.words;
      due.sum += held.sumOf(chunk.words);
      queue_->fill(chunk.memory, chunk.words, patternOf(pass + 1, chunk.first));
    }
    // A device that gets a pattern wrong both times agrees with itself, but not with the CPU's sum.
    const Tally tally = queue_->finish();
    return {static_cast<std::uint64_t>(turns),
            std::max<Word>(tally.wrongOf(due.checked), tally.sum != due.sum ? 1 : 0)};
  }

  Coverage coverage() const override { return {words_ * sizeof(Word), checkedWords_ * sizeof(Word)}; }

 private:
  struct Chunk {
    Word* memory;
    std::size_t first;
    std::size_t words;
  };

  std::unique_ptr<Queue> queue_;
  std::size_t words_;
  std::size_t checkedWords_ = 0;
  std::vector<Chunk> chunks_;
  std::uint64_t turnsDone_ = 0;
};

}  // namespace

std::unique_ptr<Workload> memoryWorkload(std::unique_ptr<Queue> queue, const MemoryShare& share) {
  return std::make_unique<MemoryWorkload>(std::move(queue), share);
}

}  // namespace chaoscrypt::stress

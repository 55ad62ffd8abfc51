// Makes a plane's permutation tables: one block sorts its rows, and another its columns.
#pragma once

#include "chaoscrypt/plane.hpp"
#include "kernels/job_list.hpp"
#include "kernels/stage.hpp"

namespace chaoscrypt::cuda {

/// Hénon ranks are spread evenly, so with a bucket for each, an index finds its place among one or two
/// others.
class RankSort {
 public:
  static constexpr std::uint32_t kThreads = 1024;
  /// More are left to the bitonic sort, which takes the whole card.
  static constexpr std::uint32_t kMost = 1U << 16;

  static constexpr std::uint32_t bitsFor(std::uint32_t count) {
    std::uint32_t bits = kThreadBits;
    while (1U << bits < count) ++bits;
    return bits;
  }
  static constexpr std::size_t bytesFor(std::uint32_t count) {
    return 4 * (2 * std::size_t{count} + (1U << bitsFor(count)) + kThreads + kGroup);
  }

  CHAOSCRYPT_SHARED RankSort(std::uint32_t count, std::uint32_t* memory)
      : count_(count),
        bits_(bitsFor(count)),
        keys_(memory),
        entries_(keys_ + count),
        counters_(entries_ + count),
        threadSums_(counters_ + (1U << bits_)),
        groupSums_(threadSums_ + kThreads) {}

  /// Returns the place of each index in the order of their ranks.
  template <class Block>
  CHAOSCRYPT_SHARED const std::uint32_t* run(const Block& block, chaos::HenonKey key) const {
    block.each([&](std::uint32_t thread) { forOwnCounters(thread, [](std::uint32_t& own) { own = 0; }); });
    forEachIndex(block, [&](std::uint32_t i) {
      keys_[i] = static_cast<std::uint32_t>(chaos::henonRank(key, i) >> 32);
      fetchAndIncrement(counter(bucket(i)));
    });
    countsToStarts(block);
    forEachIndex(block, [&](std::uint32_t i) { entries_[fetchAndIncrement(counter(bucket(i)))] = entry(i); });
    // Each counter is now its bucket's end.
    forEachIndex(block, [&](std::uint32_t i) {
      const std::uint32_t own = entry(i);
      const std::uint32_t start = bucket(i) == 0 ? 0 : counter(bucket(i) - 1);
      const std::uint32_t end = counter(bucket(i));
      std::uint32_t place = start;
      CHAOSCRYPT_ROLLED
      for (std::uint32_t other = start; other < end; ++other) place += entries_[other] < own ? 1 : 0;
      keys_[i] = place;
    });
    return keys_;
  }

 private:
  static constexpr std::uint32_t kThreadBits = 10;
  static constexpr std::uint32_t kGroup = 32;

  CHAOSCRYPT_SHARED std::uint32_t bucket(std::uint32_t i) const { return keys_[i] >> (32 - bits_); }
  /// The rank without its bucket's bits, which leave just the room for the index.
  CHAOSCRYPT_SHARED std::uint32_t entry(std::uint32_t i) const { return keys_[i] << bits_ | i; }

  /// A thread owns neighbouring buckets. Their counters lie a block apart, so that threads meet no bank
  /// conflict.
  CHAOSCRYPT_SHARED std::uint32_t& counter(std::uint32_t bucket) const {
    const std::uint32_t ownBits = bits_ - kThreadBits;
    return counters_[(bucket & ((1U << ownBits) - 1)) * kThreads + (bucket >> ownBits)];
  }
  template <class Visit>
  CHAOSCRYPT_SHARED void forOwnCounters(std::uint32_t thread, Visit visit) const {
    for (std::uint32_t i = thread; i < 1U << bits_; i += kThreads) visit(counters_[i]);
  }

  template <class Block, class Visit>
  CHAOSCRYPT_SHARED void forEachIndex(const Block& block, Visit visit) const {
    block.each([&](std::uint32_t thread) {
      for (std::uint32_t i = thread; i < count_; i += kThreads) visit(i);
    });
  }

  /// Replaces `value` with the sum so far, to which it is added.
  static CHAOSCRYPT_SHARED void accumulate(std::uint32_t& value, std::uint32_t& sum) {
    const std::uint32_t own = value;
    value = sum;
    sum += own;
  }

  template <class Block>
  CHAOSCRYPT_SHARED void countsToStarts(const Block& block) const {
    // The sums of one group's threads lie a warp apart, for the same reason.
    const auto threadSum = [&](std::uint32_t thread) -> std::uint32_t& {
      return threadSums_[thread % kGroup * kGroup + (thread / kGroup ^ thread % kGroup)];
    };
    block.each([&](std::uint32_t thread) {
      std::uint32_t sum = 0;
      forOwnCounters(thread, [&](std::uint32_t own) { sum += own; });
      threadSum(thread) = sum;
    });
    block.each([&](std::uint32_t group) {
      if (group >= kThreads / kGroup) return;
      std::uint32_t sum = 0;
      for (std::uint32_t i = 0; i < kGroup; ++i) accumulate(threadSum(group * kGroup + i), sum);
      groupSums_[group] = sum;
    });
    block.each([&](std::uint32_t thread) {
      std::uint32_t sum = threadSum(thread);
      for (std::uint32_t group = 0; group < thread / kGroup; ++group) sum += groupSums_[group];
      forOwnCounters(thread, [&](std::uint32_t& own) { accumulate(own, sum); });
    });
  }

  std::uint32_t count_;
  std::uint32_t bits_;
  std::uint32_t* keys_;
  std::uint32_t* entries_;
  std::uint32_t* counters_;
  std::uint32_t* threadSums_;
  std::uint32_t* groupSums_;
};

struct TableJob {
  Blocks blocks;
  Plane plane;
  std::uint32_t bandPixels;
  std::uint32_t elementBytes;
  std::uint32_t copies;  ///< Of the places: 1 where no row needs a shifted one, or PlaceTable::kCopies.

  std::uint64_t* sortedRows;  ///< The low word is the plain row of each cipher row.
  PlaceTable table;
  std::uint32_t* sortMemory[2];  ///< For the rows and the columns. Null where shared memory holds it.
};

/// The work of the job's first or second block.
template <class Block>
CHAOSCRYPT_SHARED void makeTable(const Block& block, const TableJob& given, bool columns,
                                 std::uint32_t* shared) {
  const std::uint32_t count = columns ? given.plane.width : given.plane.height;
  if (count > RankSort::kMost) return;
  std::uint32_t* const memory = given.sortMemory[columns ? 1 : 0];
  if (memory != nullptr) awaitEarlierKernels();
  const std::uint32_t* const places =
      RankSort(count, memory != nullptr ? memory : shared)
          .run(block, columns ? given.plane.key.columns : given.plane.key.rows);
  awaitEarlierKernels();
  const TableJob job = given;  // In registers, which no store can change.
  block.each([&](std::uint32_t thread) {
    for (std::uint32_t i = thread; !columns && i < count; i += RankSort::kThreads)
      job.sortedRows[places[i]] = i;
    for (std::uint32_t pixel = thread; columns && pixel < job.bandPixels; pixel += RankSort::kThreads) {
      const std::uint32_t x = pixel % count;
      const std::uint32_t cipherByte = (pixel - x + places[x]) * job.plane.pixelBytes;
      std::uint32_t element = pixel * job.plane.pixelBytes / job.elementBytes;
      CHAOSCRYPT_ROLLED
      for (std::uint32_t byte = 0; byte < job.plane.pixelBytes; byte += job.elementBytes, ++element) {
        CHAOSCRYPT_ROLLED
        for (std::uint32_t copy = 0; copy < job.copies; ++copy)
          job.table.alignedFor(copy)[element] = static_cast<std::uint16_t>(stagePlace(cipherByte + byte));
      }
    }
  });
}

}  // namespace chaoscrypt::cuda

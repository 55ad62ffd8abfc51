// Runs a batch's schedule on the host, as the GPU would.
#pragma once

#include <algorithm>
#include <list>

#include "chaoscrypt/permutation.hpp"
#include "cuda/host_block.hpp"
#include "schedule.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {

/// Every buffer has its exact size, for the address sanitizer, and starts out as noise.
class Emulator : private cuda::Resources {
 public:
  struct Result {
    std::vector<cuda::Unit> tags;
    Bytes failures;
    std::uint64_t verdict = 0;

    Bytes tagBytes() const {
      const ByteSpan bytes(tags.data(), tags.size() * kTagBytes);
      return {bytes.begin(), bytes.end()};
    }
  };

  Emulator(cuda::Direction direction, const std::vector<cuda::Task>& tasks, const cuda::Target& target)
      : results(tasks.size()), direction_(direction) {
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const std::size_t bands = tasks[i].plan != nullptr ? tasks[i].plan->imageBands : 0;
      results[i] = {std::vector<cuda::Unit>(bands), Bytes(bands + 1)};
      if (bands > 0 && direction == cuda::Direction::Open)
        std::memcpy(results[i].tags.data(), tasks[i].envelope->tags.data(), bands * kTagBytes);
    }
    const cuda::Schedule schedule = cuda::makeSchedule(direction, tasks, target, *this);
    launch(schedule.copies,
           [](const cuda::CopyJob& job, std::uint32_t number, const HostBlock& block, std::uint8_t*) {
             block.each([&](std::uint32_t thread) { cuda::copyUncovered(job, number, thread); });
           });
    launch(schedule.packs, move);
    launch(schedule.tables, makeTable);
    if (schedule.form.elementBytes == 1) runBands<std::uint8_t>(schedule.bands, schedule.form.order);
    if (schedule.form.elementBytes == 2) runBands<std::uint16_t>(schedule.bands, schedule.form.order);
    if (schedule.form.elementBytes == 4) runBands<std::uint32_t>(schedule.bands, schedule.form.order);
    launch(schedule.settles, move);
    EXPECT_LE(uploaded_, cuda::uploadBytes(tasks));
  }

  std::vector<Result> results;

 private:
  static Image noiseBytes(std::size_t count) {
    return noise({static_cast<int>(std::max<std::size_t>(count, 1)), 1, kGray8});
  }

  template <class Job, class Body>
  void launch(const cuda::Jobs<Job>& jobs, Body body) {
    if (jobs.list.empty()) return;
    uploaded_ += cuda::wholeUnits(jobs.list.size() * sizeof(Job));
    const auto list = std::make_unique<cuda::JobList<Job>>();
    list->uploaded = jobs.list.data();
    list->count = static_cast<std::uint32_t>(jobs.list.size());
    const HostBlock block(jobs.threads);
    Image shared = noiseBytes(jobs.sharedBytes);
    HostBlock(jobs.blocks).each([&](std::uint32_t number) {
      const Job& job = list->of(number);
      body(job, number - job.blocks.first, block, shared.view().data);
    });
  }

  static void move(const cuda::MoveJob& job, std::uint32_t number, const HostBlock& block,
                   std::uint8_t* /*shared*/) {
    block.each(
        [&](std::uint32_t thread) { cuda::moveCovered(job, number * cuda::MoveJob::kThreads + thread); });
  }

  static void makeTable(const cuda::TableJob& job, std::uint32_t number, const HostBlock& block,
                        std::uint8_t* shared) {
    cuda::makeTable(block, job, number == 1, reinterpret_cast<std::uint32_t*>(shared));
    if (job.plane.height <= cuda::RankSort::kMost) return;
    const std::vector<std::uint32_t> rows = henonOrder(job.plane.key.rows, job.plane.height);
    std::copy(rows.begin(), rows.end(), job.sortedRows);
  }

  template <class Element>
  void runBands(const cuda::Jobs<cuda::BandJob>& jobs, cuda::BandOrder order) {
    using cuda::BandOrder;
    const auto body = direction_ == cuda::Direction::Open ? cuda::openBand<Element, HostBlock>
                      : order == BandOrder::PixelsFirst
                          ? cuda::sealBand<Element, BandOrder::PixelsFirst, HostBlock>
                          : cuda::sealBand<Element, BandOrder::KeystreamFirst, HostBlock>;
    launch(jobs,
           [body](const cuda::BandJob& job, std::uint32_t band, const HostBlock& block, std::uint8_t* stage) {
             cuda::BandState state{{}, {}, {}, {{1, 2, 3, 4, 5}}, true};
             body(block, job, band, state, stage);
           });
  }

  cuda::Ledger ledger(std::size_t task) override {
    Result& result = results[task];
    return {result.tags.data(), result.failures.data(), {&result.verdict, 1}};
  }
  std::uint8_t* scratch(std::size_t bytes) override {
    return memory_.emplace_back(noiseBytes(bytes)).view().data;
  }
  const void* upload(ByteSpan bytes) override {
    uploaded_ += cuda::wholeUnits(bytes.size);
    return std::memcpy(scratch(bytes.size), bytes.data, bytes.size);
  }
  std::optional<cuda::TableJob> keptTables(const cuda::TableJob& /*job*/) override { return std::nullopt; }

  cuda::Direction direction_;
  std::list<Image> memory_;
  std::size_t uploaded_ = 0;
};

}  // namespace chaoscrypt::test

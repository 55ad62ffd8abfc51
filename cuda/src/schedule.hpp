// Turns the plans of a batch into the jobs of five launches. It calls no CUDA, so tests run them on the host.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "chaoscrypt/cuda/backend.hpp"
#include "kernels/band.hpp"
#include "kernels/henon_tables.hpp"
#include "kernels/region_moves.hpp"

namespace chaoscrypt::cuda {

/// The jobs of one launch.
template <class Job>
struct Jobs {
  std::vector<Job, WipingAllocator<Job>> list;
  std::uint32_t blocks = 0;
  std::uint32_t threads = 0;
  std::size_t sharedBytes = 0;

  void add(const Job& job, std::uint32_t count, std::size_t shared = 0) {
    list.push_back(job);
    list.back().blocks = {blocks, count};
    blocks += count;
    sharedBytes = std::max(sharedBytes, shared);
  }
};

/// Which of the band kernels runs.
struct BandForm {
  std::uint32_t elementBytes = 4;  ///< The largest piece of a pixel that is aligned in every plane.
  BandOrder order = BandOrder::KeystreamFirst;
};

/// In the order of their launches. Most calls leave some empty.
struct Schedule {
  Jobs<CopyJob> copies;
  Jobs<MoveJob> packs;
  Jobs<TableJob> tables;  ///< They are sorted while the pixels are packed.
  Jobs<BandJob> bands;
  Jobs<MoveJob> settles;  ///< They unpack, or answer a failure.
  BandForm form;
};

/// Where the kernels find an image's tags, and leave what they found.
struct Ledger {
  Unit* tags;
  std::uint8_t* failures;  ///< A byte for each band, and one for stray alpha.
  Verdict verdict;
};

/// The memory of a schedule. All of it lasts until the kernels have run, and is aligned to a unit.
class Resources {
 public:
  Resources() = default;
  Resources(const Resources&) = delete;
  Resources& operator=(const Resources&) = delete;
  virtual ~Resources() = default;

  virtual Ledger ledger(std::size_t task) = 0;
  virtual std::uint8_t* scratch(std::size_t bytes) = 0;
  virtual const void* upload(ByteSpan bytes) = 0;
  /// The job as it was done, for this call or an earlier one; or none if no more are to be kept.
  virtual std::optional<TableJob> keptTables(const TableJob& job) = 0;
};

struct Target {
  DeviceLimits limits;
  Tuning tuning;
  bool overPcie = false;  ///< An image lies in page-locked host memory.
};

Schedule makeSchedule(Direction direction, const std::vector<Task>& tasks, const Target& target,
                      Resources& resources);

/// At most what makeSchedule uploads and its jobs take, with each part rounded up to a unit.
std::size_t uploadBytes(const std::vector<Task>& tasks);

/// Equal for two jobs exactly if they make the same tables.
using TableId = std::array<std::uint32_t, 9>;
TableId tableId(const TableJob& job);
std::size_t tableBytes(const TableJob& job, const DeviceLimits& limits);
/// Gives the job that much memory, and adds it to a launch.
TableJob addTables(Jobs<TableJob>& jobs, TableJob job, std::uint8_t* memory, const DeviceLimits& limits);

constexpr std::size_t wholeUnits(std::size_t bytes) {
  return (bytes + kUnitBytes - 1) / kUnitBytes * kUnitBytes;
}

}  // namespace chaoscrypt::cuda

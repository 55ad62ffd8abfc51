// Decides where each image's planes lie, and fills in the kernels' jobs.
#include "schedule.hpp"

#include <cstring>
#include <map>

#include "chaoscrypt/permutation.hpp"

namespace chaoscrypt::cuda {
namespace {

/// Smaller planes are mostly those of regions, which have another size in the next frame.
constexpr std::uint64_t kLastingPlaneBytes = 1 << 20;
/// Beyond so many blocks for each multiprocessor, a move's threads take several turns.
constexpr std::uint32_t kMoveBlocks = 32;
constexpr std::uint64_t kClearedBytesPerBlock = 2 << 20;

/// An image's covered pixels: where they lie, or packed.
struct Side {
  ConstFrameView image;
  bool isPacked;
  std::uint8_t* packed = nullptr;

  std::uint8_t* start(const Plan& plan, const Plane& plane) const {
    if (isPacked) return packed + plane.first * plane.pixelBytes;
    return const_cast<std::uint8_t*>(
        image.plane(0).at(plan.region.spans()[0].x + plane.first, plan.region.slabs()[0].y));
  }
  std::size_t pitch(const Plane& plane) const {
    return isPacked ? plane.stride * plane.pixelBytes : image.stride[0];
  }
  /// Its lowest set bit is the alignment of every row.
  std::size_t alignmentBits(const Plan& plan, const Plane& plane) const {
    return misalignment(start(plan, plane)) | (plane.height > 1 ? pitch(plane) : 0);
  }
};

struct Sides {
  Side from;
  Side to;
};

std::size_t indexBytes(const Region& region) {
  return wholeUnits(region.slabs().size() * sizeof(Slab)) + wholeUnits(region.spans().size() * sizeof(Span));
}

/// The bytes of global memory for sorting `count` ranks.
std::size_t spilledSortBytes(std::uint32_t count, const DeviceLimits& limits) {
  const bool none = count > RankSort::kMost || RankSort::bytesFor(count) <= limits.sharedBytes;
  return none ? 0 : wholeUnits(RankSort::bytesFor(count));
}

std::uint32_t copyLength(const TableJob& job) {
  return PlaceTable::copyLengthFor(job.bandPixels * job.plane.pixelBytes / job.elementBytes);
}

/// Copy 0 comes first, so it can stand alone.
std::size_t placeBytes(const TableJob& job) {
  return sizeof(std::uint16_t) * job.copies * copyLength(job);
}

class Scheduler {
 public:
  Scheduler(Direction direction, const std::vector<Task>& tasks, const Target& target, Resources& resources)
      : sealing_(direction == Direction::Seal), tasks_(tasks), target_(target), resources_(resources) {}

  Schedule run() && {
    schedule_.packs.threads = schedule_.settles.threads = MoveJob::kThreads;
    std::vector<Sides> sides;
    sides.reserve(tasks_.size());
    for (const Task& task : tasks_) sides.push_back(task.plan != nullptr ? place(task) : Sides{});
    shapeBands(sides);
    if (!sealing_) schedule_.settles.list.reserve(tasks_.size());
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      tasks_[i].plan != nullptr ? add(*tasks_[i].plan, tasks_[i], sides[i], resources_.ledger(i))
                                : addRefused(tasks_[i]);
    }
    return std::move(schedule_);
  }

 private:
  static bool inPlace(const Task& task) { return task.from.data[0] == task.to.data[0]; }

  /// In place, the plain side is packed: sealing reads rows that other blocks overwrite, and opening must
  /// leave a damaged image whole.
  Sides place(const Task& task) {
    const Plan& plan = *task.plan;
    const auto side = [&](const ConstFrameView& image, bool plain) {
      Side result{image, plan.region.spans().size() != 1 || plan.alphaOmitted || image.planes > 1 ||
                             (plain && inPlace(task))};
      if (result.isPacked && !plan.region.empty())
        result.packed = resources_.scratch(plan.region.pixelCount() * plan.cipherBytes());
      return result;
    };
    return {side(task.from, sealing_), side(task.to, !sealing_)};
  }

  const Side& plainOf(const Sides& sides) const { return sealing_ ? sides.from : sides.to; }

  /// What all the planes of the launch must agree on.
  void shapeBands(const std::vector<Sides>& sides) {
    std::size_t bits = schedule_.form.elementBytes;
    std::size_t planes = 0;
    std::uint32_t blocks = 0;
    std::uint32_t largest = 0;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (tasks_[i].plan == nullptr) continue;
      for (const Plane& plane : tasks_[i].plan->planes) {
        bits |= plainOf(sides[i]).alignmentBits(*tasks_[i].plan, plane) | plane.pixelBytes;
        blocks += plane.bandCount();
        largest = std::max(largest, plane.bandRows() * plane.rowBytes());
        ++planes;
      }
    }
    schedule_.form.elementBytes = static_cast<std::uint32_t>(bits & (0 - bits));
    // With every band at once across PCIe, all would read and then all would write. So blocks ask for so much
    // shared memory that a multiprocessor holds two, which keeps both directions busy.
    if (target_.overPcie) {
      schedule_.bands.sharedBytes = target_.limits.sharedBytes * 2 / 5;
      blocks = std::min(blocks, 2 * target_.limits.multiprocessors);
    }
    const std::optional<Shape>& tuned = target_.tuning.bandBlock;
    schedule_.bands.threads = tuned ? tuned->x * tuned->y : planBandThreads(largest, blocks, target_.limits);
    schedule_.form.order = target_.tuning.bandOrder.value_or(planBandOrder(blocks, target_.limits));
    schedule_.bands.list.reserve(planes);
  }

  void add(const Plan& plan, const Task& task, const Sides& sides, const Ledger& ledger) {
    const DeviceRegion region = upload(plan.region);
    if (!inPlace(task) && !plan.region.isWhole()) addCopy(task, region);
    if (plan.region.empty()) return;
    for (const Plane& plane : plan.planes) addBands(plan, plane, sides, ledger);

    const auto move = [&](RegionMove what, const Side& side) {
      MoveJob job = moveJob(what, side.image, region, plan.region.pixelCount());
      job.verdict = ledger.verdict;
      job.packed = side.packed;
      job.cipherBytes = static_cast<std::uint32_t>(plan.cipherBytes());
      job.opaque = plan.image.format.fullScale();
      job.irregular = sealing_ ? nullptr : ledger.failures + plan.imageBands;
      job.moveAfterFailure = inPlace(task) ? RegionMove::Nothing : RegionMove::Zero;
      return job;
    };
    if (sides.from.isPacked) addMove(schedule_.packs, move(RegionMove::Pack, sides.from));
    if (sides.to.isPacked || !sealing_)
      addMove(schedule_.settles,
              move(sides.to.isPacked ? RegionMove::Unpack : RegionMove::Nothing, sides.to));
  }

  void addRefused(const Task& task) {
    const Region all = Region::whole(task.to.info.width, task.to.info.height);
    if (!inPlace(task))
      addMove(schedule_.settles, moveJob(RegionMove::Zero, task.to, upload(all), all.pixelCount()));
  }

  DeviceRegion upload(const Region& region) {
    if (region.empty()) return {};
    if (region.spans().size() == 1) return {{nullptr, nullptr, 1}, region.slabs()[0], region.spans()[0]};
    const auto uploaded = [this](const auto& list) {
      return static_cast<decltype(list.data())>(
          resources_.upload({list.data(), list.size() * sizeof list[0]}));
    };
    return {{uploaded(region.slabs()), uploaded(region.spans()), region.index().slabCount}, {}, {}};
  }

  static MoveJob moveJob(RegionMove what, const ConstFrameView& image, const DeviceRegion& region,
                         std::uint64_t pixels) {
    MoveJob job{};
    job.move = what;
    job.region = region;
    job.image = forReading(image);
    job.pixelBytes = static_cast<std::uint32_t>(image.info.format.pixelBytes());
    job.coveredBytes = pixels * job.pixelBytes;
    return job;
  }

  void addMove(Jobs<MoveJob>& jobs, const MoveJob& job) const {
    // Where only a failure gives it work, it takes few blocks, since each is in the way of the next call's.
    const std::uint64_t most = job.move == RegionMove::Nothing
                                   ? std::min<std::uint64_t>(job.coveredBytes / kClearedBytesPerBlock,
                                                             target_.limits.multiprocessors / tasks_.size())
                                   : target_.limits.multiprocessors * kMoveBlocks;
    jobs.add(job, static_cast<std::uint32_t>(
                      1 + std::min(most, (job.coveredBytes - 1) / kUnitBytes / jobs.threads)));
  }

  void addCopy(const Task& task, const DeviceRegion& region) {
    const ImageInfo& info = task.to.info;
    const Launch launch = planLaunch(
        {info.rowBytes(), static_cast<std::uint32_t>(info.height), 1, misalignment(task.to.data[0])},
        target_.limits, target_.tuning.regionBlock);
    const std::uint32_t gridHeight =
        std::min(launch.grid.y, 1 + target_.limits.multiprocessors * kMoveBlocks / launch.grid.x);
    schedule_.copies.threads = launch.block.x * launch.block.y;
    schedule_.copies.add({{},
                          launch.grid.x,
                          launch.block.x,
                          launch.block.y,
                          launch.leadPixels,
                          region,
                          task.from,
                          task.to,
                          static_cast<std::uint32_t>(info.format.pixelBytes())},
                         launch.grid.x * gridHeight);
  }

  const TableJob& tablesFor(const Plan& plan, const Plane& plane, const Side& plain) {
    const bool aligned =
        plain.alignmentBits(plan, plane) % kUnitBytes == 0 &&
        (plane.bandRows() == 1 || plane.rowBytes() / schedule_.form.elementBytes % PlaceTable::kCopies == 0);
    const TableJob job{{},
                       plane,
                       plane.bandRows() * plane.width,
                       schedule_.form.elementBytes,
                       aligned ? 1 : PlaceTable::kCopies,
                       nullptr,
                       {},
                       {}};
    const TableId id = tableId(job);
    const auto [entry, isNew] = tables_.try_emplace(id);
    if (!isNew) return entry->second;
    const bool lasting =
        plan.region.isWhole() || std::uint64_t{plane.rowBytes()} * plane.height >= kLastingPlaneBytes;
    const std::optional<TableJob> kept = lasting ? resources_.keptTables(job) : std::nullopt;
    return entry->second =
               kept ? *kept
                    : addTables(schedule_.tables, job, resources_.scratch(tableBytes(job, target_.limits)),
                                target_.limits);
  }

  void addBands(const Plan& plan, const Plane& plane, const Sides& sides, const Ledger& ledger) {
    const TableJob& tables = tablesFor(plan, plane, plainOf(sides));
    Jobs<BandJob>& jobs = schedule_.bands;
    jobs.add({}, plane.bandCount(), stageBytes(plane.bandRows() * plane.rowBytes()));
    BandJob& job = jobs.list.back();  // Filled in place, so that its keys leave no copy.
    std::memcpy(&job.aeadKey, plan.aeadKey.data(), sizeof job.aeadKey);
    std::memcpy(&job.keystreamKey, plan.keystreamKeyBytes.data(), sizeof job.keystreamKey);
    job.sealed = factsOf(plan.scheme).sealed;
    job.plane = plane.number;
    job.firstBand = plane.firstBand;
    job.rowBytes = plane.rowBytes();
    job.height = plane.height;
    job.bandRows = plane.bandRows();
    job.from = sides.from.start(plan, plane);
    job.fromPitch = sides.from.pitch(plane);
    job.to = sides.to.start(plan, plane);
    job.toPitch = sides.to.pitch(plane);
    job.sortedRows = tables.sortedRows;
    job.table = tables.table;
    job.tags = ledger.tags;
    job.failedBands = ledger.failures;
    job.verdict = ledger.verdict;
    job.threads = jobs.threads;
    job.rowThreadBits =
        __builtin_ctz(planBandBlock(plane.rowBytes(), jobs.threads, target_.tuning.bandBlock).x);
  }

  bool sealing_;
  const std::vector<Task>& tasks_;
  const Target& target_;
  Resources& resources_;
  Schedule schedule_;
  std::map<TableId, TableJob> tables_;
};

}  // namespace

Schedule makeSchedule(Direction direction, const std::vector<Task>& tasks, const Target& target,
                      Resources& resources) {
  return Scheduler(direction, tasks, target, resources).run();
}

std::size_t uploadBytes(const std::vector<Task>& tasks) {
  std::size_t bytes = 0;
  for (const Task& task : tasks) {
    bytes += 2 * wholeUnits(sizeof(MoveJob)) + wholeUnits(sizeof(CopyJob));
    if (task.plan == nullptr) continue;
    bytes += indexBytes(task.plan->region) +
             task.plan->planes.size() * (wholeUnits(sizeof(BandJob)) + wholeUnits(sizeof(TableJob)));
  }
  return bytes;
}

TableId tableId(const TableJob& job) {
  TableId id{job.elementBytes, job.copies};
  const PermutationId permutation = permutationId(job.plane);
  std::copy(permutation.begin(), permutation.end(), id.begin() + 2);
  return id;
}

std::size_t tableBytes(const TableJob& job, const DeviceLimits& limits) {
  return placeBytes(job) + spilledSortBytes(job.plane.height, limits) +
         spilledSortBytes(job.plane.width, limits) + sizeof(std::uint64_t) * job.plane.height;
}

TableJob addTables(Jobs<TableJob>& jobs, TableJob job, std::uint8_t* memory, const DeviceLimits& limits) {
  job.table = {reinterpret_cast<std::uint16_t*>(memory), copyLength(job)};
  memory += placeBytes(job);
  std::size_t shared = 0;
  for (const int axis : {0, 1}) {
    const std::uint32_t count = axis == 0 ? job.plane.height : job.plane.width;
    const std::size_t spilled = spilledSortBytes(count, limits);
    job.sortMemory[axis] = spilled > 0 ? reinterpret_cast<std::uint32_t*>(memory) : nullptr;
    memory += spilled;
    if (spilled == 0 && count <= RankSort::kMost) shared = std::max(shared, RankSort::bytesFor(count));
  }
  job.sortedRows = reinterpret_cast<std::uint64_t*>(memory);
  jobs.threads = RankSort::kThreads;
  jobs.add(job, 2, shared);
  return job;
}

}  // namespace chaoscrypt::cuda

// Checks a batch, and shares its images among threads.
#include "chaoscrypt/batch.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "cipher/steps.hpp"

namespace chaoscrypt {
namespace {

/// Refuses a batch in which one image's result would overwrite another image, or part of its own source.
class MemoryCheck {
 public:
  explicit MemoryCheck(std::size_t count) : count_(count) { uses_.reserve(2 * count); }

  void add(std::size_t image, const ConstFrameView& from, const ConstFrameView& to) {
    forImage(image, count_, [&] {
      for (int i = 0; i < from.planes; ++i) validate(from.plane(i));
      for (int i = 0; i < to.planes; ++i) validate(to.plane(i));
      requireInfo(to.info, from.info);
      const Overlap shared = overlapOfFrames(from, to);
      if (shared == Overlap::Partial)
        throw Error(ErrorCode::BadArgument,
                    "the image and its result must be the same memory or share none.");
      for (int i = 0; i < from.planes && shared == Overlap::None; ++i) record(from.plane(i), image, false);
      for (int i = 0; i < to.planes; ++i) record(to.plane(i), image, true);
    });
  }

  void finish() {
    std::sort(uses_.begin(), uses_.end(), [](const Use& a, const Use& b) { return a.start < b.start; });
    for (auto use = uses_.begin(); use != uses_.end(); ++use) {
      for (auto next = use + 1; next != uses_.end() && next->start < use->end; ++next) {
        if (!(use->written || next->written) || overlap(use->view, next->view) == Overlap::None) continue;
        throw Error(ErrorCode::BadArgument,
                    "images " + std::to_string(std::min(use->image, next->image)) + " and " +
                        std::to_string(std::max(use->image, next->image)) +
                        " of the batch share memory that a result would overwrite. Give "
                        "each result its own.");
      }
    }
  }

 private:
  struct Use {
    std::uintptr_t start;
    std::uintptr_t end;
    ConstImageView view;
    std::size_t image;
    bool written;
  };

  void record(ConstImageView view, std::size_t image, bool written) {
    const auto start = reinterpret_cast<std::uintptr_t>(view.data);
    uses_.push_back(
        {start, start + (view.info.height - 1) * view.stride + view.info.rowBytes(), view, image, written});
  }

  std::size_t count_;
  std::vector<Use> uses_;
};

/// Calls `visit(i, threads)` for the pixels of each image. One that outweighs a thread's share of the batch
/// is itself shared among the threads; the others go to one thread each.
template <class PlanOf, class Visit>
void forEachImage(std::size_t count, int threads, PlanOf planOf, Visit&& visit) {
  std::vector<std::uint64_t> bytes(count);
  for (std::size_t i = 0; i < count; ++i) bytes[i] = planOf(i).region.pixelCount() * planOf(i).cipherBytes();
  const std::uint64_t total = std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0});
  const int team = threadCount(total, threads);
  std::vector<std::size_t> small;
  for (std::size_t i = 0; i < count; ++i) {
    bytes[i] >= total / team&& threadCount(bytes[i], threads) == team ? visit(i, threads)
                                                                      : small.push_back(i);
  }
  parallelFor(small.size(), team, [&](std::size_t i) { visit(small[i], 1); });
}

/// Other images may already have changed in place, so not even a shortage of memory may end the call.
template <class Work>
void failAlone(Opened& result, Work&& work) {
  try {
    work();
  } catch (const Error& error) {
    result = {error, {}};
  } catch (const std::bad_alloc&) {
    result = {Error(ErrorCode::System, "out of memory.", Remedy::UseLessMemory), {}};
  }
}

}  // namespace

void forEachHeader(std::size_t count, int threads, const std::function<void(std::size_t)>& visit) {
  // A header takes some microseconds, and a team of threads that are awake as long as a few.
  constexpr std::size_t kLeastShared = 16;
  constexpr std::size_t kPerTurn = 4;
  const std::size_t most = threadCount(count < kLeastShared ? 0 : UINT64_MAX, threads);
  // Neighbours go to one thread, as their results share cache lines.
  parallelFor((count + kPerTurn - 1) / kPerTurn,
              static_cast<int>(std::clamp<std::size_t>(count / kPerTurn, 1, most)), [&](std::size_t turn) {
                for (std::size_t i = turn * kPerTurn; i < std::min(count, (turn + 1) * kPerTurn); ++i)
                  visit(i);
              });
}

std::vector<Sealing> beginBatch(const Sealer& sealer, const std::vector<SealTask>& tasks, int threads) {
  MemoryCheck memory(tasks.size());
  for (std::size_t i = 0; i < tasks.size(); ++i) memory.add(i, tasks[i].source, tasks[i].cipher);
  memory.finish();
  std::vector<Sealing> sealings(tasks.size());
  forEachHeader(tasks.size(), threads, [&](std::size_t i) {
    forImage(i, tasks.size(), [&] { sealings[i] = sealer.begin(tasks[i].source.info, tasks[i].options); });
  });
  return sealings;
}

Openings openBatch(const Opener& opener, const std::vector<OpenTask>& tasks, int threads) {
  Openings openings{std::vector<Plan>(tasks.size()), std::vector<Opened>(tasks.size())};
  forEachHeader(tasks.size(), threads, [&](std::size_t i) {
    if (i == 0) {  // No header touches a pixel, so the other threads need not wait for this.
      MemoryCheck memory(tasks.size());
      for (std::size_t k = 0; k < tasks.size(); ++k) memory.add(k, tasks[k].cipher, tasks[k].restored);
      memory.finish();
    }
    failAlone(openings.results[i], [&] {
      const OpenTask& task = tasks[i];
      Plan plan = opener.open(*task.envelope, task.cipher.info, task.options);
      openings.results[i].report = startReport(plan, *task.envelope, task.options);
      openings.plans[i] = std::move(plan);
    });
  });
  return openings;
}

std::vector<Envelope> encryptBatch(const Sealer& sealer, const std::vector<SealTask>& tasks, int threads) {
  std::vector<Sealing> sealings = beginBatch(sealer, tasks, threads);
  std::vector<Envelope> envelopes(tasks.size());
  std::vector<std::unique_ptr<PackedPixels>> originals(tasks.size());
  try {
    forEachImage(
        tasks.size(), threads, [&](std::size_t i) -> const Plan& { return sealings[i].plan; },
        [&](std::size_t i, int own) {
          const SealTask& task = tasks[i];
          PixelStore to(task.cipher, sealings[i].plan);
          const CpuOptions cpu{own, task.options.cpu.backend, task.options.cpu.vectorUnit};
          originals[i] = sealImage(sealings[i], task.source, task.cipher, to, cpu);
          envelopes[i] = std::move(sealings[i].envelope);
        });
  } catch (...) {
    // Those that are done would be lost with their envelopes.
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      if (originals[i]) originals[i]->unpack(tasks[i].cipher, 1);
    }
    throw;
  }
  return envelopes;
}

std::vector<Opened> decryptBatch(const Opener& opener, const std::vector<OpenTask>& tasks, int threads) {
  Openings openings = openBatch(opener, tasks, threads);
  forEachImage(
      tasks.size(), threads, [&](std::size_t i) -> const Plan& { return openings.plans[i]; },
      [&](std::size_t i, int own) {
        const OpenTask& task = tasks[i];
        const Plan& plan = openings.plans[i];
        Opened& result = openings.results[i];
        const bool headerOpened = !result.error;
        if (headerOpened) {
          failAlone(result, [&] {
            DecryptOptions options = task.options;
            options.cpu.threads = own;
            const PixelStore from(forReading(task.cipher), plan);
            openImage(plan, *task.envelope, task.cipher, from, task.restored, options, result.report);
          });
        }
        if (!result.error || task.cipher.data[0] == task.restored.data[0]) return;
        const ImageInfo& info = task.restored.info;
        zeroCoveredOfFrame(task.restored,
                           headerOpened ? plan.region : Region::whole(info.width, info.height));
        if (headerOpened) copyUncoveredOfFrame(task.cipher, task.restored, plan.region, own);
      });
  return std::move(openings.results);
}

}  // namespace chaoscrypt

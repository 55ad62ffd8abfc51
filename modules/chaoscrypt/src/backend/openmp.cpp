// A band goes through every stage while it is in the cache, so the image passes through memory once.
#include <algorithm>
#include <cstring>
#include <mutex>

#include "backend/backend.hpp"
#include "backend/band_aead.hpp"
#include "backend/gather.hpp"
#include "backend/keystream.hpp"
#include "base/parallel.hpp"
#include "chaoscrypt/permutation.hpp"

namespace chaoscrypt::openmp {
namespace {

/// Holds plain pixels for a while, so it is wiped.
class Stage {
 public:
  explicit Stage(std::size_t size)
      : size_((size + kGatherSlack + kKeystreamGroupBytes - 1) / kKeystreamGroupBytes * kKeystreamGroupBytes),
        lines_(size_ / sizeof(Line)) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { wipe(data(), size_); }

  std::uint8_t* data() { return reinterpret_cast<std::uint8_t*>(lines_.data()); }

 private:
  struct alignas(64) Line {
    std::uint8_t bytes[64];
  };
  std::size_t size_;
  std::vector<Line> lines_;
};

/// One thread's share of a pass.
class Worker {
 public:
  Worker(const Pass& pass, std::size_t longestRow, std::size_t longestBand)
      : pass_(pass),
        aead_(pass.plan),
        xor_(keystreamFunction(pass.cpu.vectorUnit)),
        keystreamKey_(pass.plan.keystreamKey()),
        row_(longestRow),
        band_(longestBand) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { wipe(&keystreamKey_, sizeof keystreamKey_); }

  void seal(std::uint32_t runningBand, std::uint8_t* tags) {
    select(runningBand);
    const Plane& plane = *plane_;
    for (std::uint32_t i = 0; i < rows_; ++i) {
      // Only a band's first row was fetched ahead. Any other comes in faster in order than by the gather's
      // jumps.
      const std::uint8_t* row = i == 0 ? pass_.from.direct(plainRowStart(top_), plane.width) : nullptr;
      if (row == nullptr || !pass_.from.hasSlack(row + plane.rowBytes(), kGatherSlack)) {
        pass_.from.read(plainRowStart(top_ + i), plane.width, row_.data());
        row = row_.data();
      }
      gatherPixels(row, tables_->plainOffsets.data(), plane.width, plane.pixelBytes, bandRow(i));
    }
    xorKeystreams(pass_.from, top_ + rows_);
    std::uint8_t* const direct = directBand(pass_.to);
    aead_.seal(plane, number_, {band_.data(), size_}, direct != nullptr ? direct : band_.data(), tags);
    for (std::uint32_t i = 0; direct == nullptr && i < rows_; ++i) {
      pass_.to.write(plane.rowStart(top_ + i), plane.width, bandRow(i));
    }
  }

  bool open(std::uint32_t runningBand, const std::uint8_t* tags, bool showUnverified) {
    select(runningBand);
    const Plane& plane = *plane_;
    const std::uint8_t* const direct = directBand(pass_.from);
    for (std::uint32_t i = 0; direct == nullptr && i < rows_; ++i) {
      pass_.from.read(plane.rowStart(top_ + i), plane.width, bandRow(i));
    }
    const bool verified =
        aead_.open(plane, number_, {direct != nullptr ? direct : band_.data(), size_}, band_.data(), tags);
    const std::uint32_t below = top_ + rows_;
    xorKeystreams(pass_.to, top_,
                  below < plane.height ? pass_.from.direct(plane.rowStart(below), plane.width) : nullptr);
    if (!verified && !showUnverified) std::memset(band_.data(), 0, size_);
    for (std::uint32_t i = 0; i < rows_; ++i) {
      std::uint8_t* const row = pass_.to.direct(plainRowStart(top_ + i), plane.width);
      gatherPixels(bandRow(i), tables_->cipherOffsets.data(), plane.width, plane.pixelBytes,
                   row != nullptr ? row : row_.data());
      if (row == nullptr) pass_.to.write(plainRowStart(top_ + i), plane.width, row_.data());
    }
    return verified;
  }

 private:
  void select(std::uint32_t runningBand) {
    const Plane& plane = planeOfBand(pass_.planes, runningBand);
    if (&plane != plane_) tables_ = pass_.plan.permutations->get(plane);
    plane_ = &plane;
    number_ = runningBand - plane.firstBand;
    top_ = number_ * plane.bandRows();
    rows_ = plane.rowsOfBand(number_);
    size_ = std::size_t{rows_} * plane.rowBytes();
  }

  std::uint64_t plainRowStart(std::uint32_t cipherRow) const {
    return plane_->rowStart(tables_->rows[cipherRow]);
  }
  std::uint8_t* bandRow(std::size_t i) { return band_.data() + i * plane_->rowBytes(); }

  std::uint8_t* directBand(const PixelStore& cipher) const {
    if (rows_ > 1 && plane_->stride != plane_->width) return nullptr;
    return cipher.direct(plane_->rowStart(top_), std::size_t{rows_} * plane_->width);
  }

  /// Plain rows are visited in no order that the processor could foresee, so the next one is prefetched. So
  /// is the start of the next band to open, for which Poly1305 would wait.
  void xorKeystreams(const PixelStore& plain, std::uint32_t nextRow,
                     const std::uint8_t* nextCipher = nullptr) {
    const std::uint8_t* const row =
        nextRow < plane_->height ? plain.direct(plainRowStart(nextRow), plane_->width) : nullptr;
    const std::size_t rowBytes = plane_->rowBytes();
    xor_({&keystreamKey_,
          plane_->firstBlock(number_),
          band_.data(),
          size_,
          {{row, row != nullptr ? rowBytes : 0}, {nextCipher, nextCipher != nullptr ? rowBytes : 0}}});
  }

  const Pass& pass_;
  BandAead aead_;
  KeystreamFunction xor_;
  chaos::KeystreamKey keystreamKey_;
  Stage row_;
  Stage band_;

  const Plane* plane_ = nullptr;
  std::shared_ptr<const PlaneTables> tables_;
  std::uint32_t number_ = 0;  // The band, within its plane.
  std::uint32_t top_ = 0;
  std::uint32_t rows_ = 0;
  std::size_t size_ = 0;
};

template <class Visit>
void forEachBand(const Pass& pass, Visit&& visit) {
  std::uint64_t bytes = 0;
  std::uint32_t longestRow = 0;
  std::uint32_t longestBand = 0;
  for (const Plane& plane : pass.planes) {
    bytes += std::uint64_t{plane.rowBytes()} * plane.height;
    longestRow = std::max(longestRow, plane.rowBytes());
    longestBand = std::max(longestBand, plane.rowBytes() * plane.bandRows());
  }
  const std::uint32_t first = pass.planes.front().firstBand;
  const std::size_t count = pass.planes.back().firstBand + pass.planes.back().bandCount() - first;
  const auto threads = static_cast<int>(std::min<std::size_t>(threadCount(bytes, pass.cpu.threads), count));

  WorkQueue queue(count, threads);
  onThreads(threads, [&] {
    Worker worker(pass, longestRow, longestBand);
    for (std::size_t begin = 0, end = 0; queue.take(begin, end);) {
      // The last band goes first. A region's tail mostly needs a new sort, which would keep the others
      // waiting.
      for (std::size_t i = begin; i < end; ++i)
        visit(worker, first + static_cast<std::uint32_t>((i == 0 ? count : i) - 1));
    }
  });
}

}  // namespace

void seal(const Pass& pass, std::uint8_t* tags) {
  forEachBand(pass, [tags](Worker& worker, std::uint32_t band) { worker.seal(band, tags); });
}

BandList open(const Pass& pass, const std::uint8_t* tags, bool showUnverified) {
  BandList failed;
  std::mutex mutex;
  forEachBand(pass, [&](Worker& worker, std::uint32_t band) {
    if (worker.open(band, tags, showUnverified)) return;
    const std::lock_guard<std::mutex> lock(mutex);
    failed.push_back(band);
  });
  std::sort(failed.begin(), failed.end());
  return failed;
}

}  // namespace chaoscrypt::openmp

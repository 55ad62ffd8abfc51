// Cuts views into tiles, shares those among threads, and picks the candidates.
#include <algorithm>
#include <atomic>
#include <mutex>

#include "chaoscrypt/region.hpp"
#include "detect/eight_bit.hpp"
#include "detect/faces/cpu/network_pass.hpp"
#include "detect/faces/cpu/sampler.hpp"
#include "detect/faces/cpu_backend.hpp"

namespace chaoscrypt::detect {
namespace cpu {
namespace {

/// A pass holds about 3 KB for each column.
constexpr int kWidestTile = 4608;
/// A tile also computes kReach on each side, so a smaller one would gain little.
constexpr int kLeastTile = 448;
/// About a millisecond of work, which is worth starting a thread.
constexpr std::uint64_t kPixelsPerThread = 50000;

/// Four 1080p frames, which threads can share without cutting them up.
constexpr std::uint64_t kPixelsAtOnce = 1 << 23;

int stepsIn(int side) {
  return (side + kNetworkStep - 1) / kNetworkStep;
}

std::uint64_t pixelsIn(int width, int height) {
  return static_cast<std::uint64_t>(width) * height;
}

/// The part of a view whose cells one pass answers for.
struct Tile {
  std::size_t view;
  Rect own;
};

/// Into tiles of about `wanted` pixels or fewer.
void cut(const View& view, std::size_t index, std::uint64_t wanted, std::vector<Tile>& tiles) {
  int columns = (view.width - 1) / kWidestTile + 1;
  int rows = 1;
  while (pixelsIn(view.width / columns, view.height / rows) > wanted &&
         std::max(view.width / (columns + 1), view.height / (rows + 1)) >= kLeastTile)
    ++(view.width / (columns + 1) > view.height / (rows + 1) ? columns : rows);
  const auto edge = [](int side, std::int64_t part, int parts) {
    return static_cast<int>(stepsIn(side) * part / parts) * kNetworkStep;
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int x = edge(view.width, column, columns);
      const int y = edge(view.height, row, rows);
      tiles.push_back(
          {index, {x, y, edge(view.width, column + 1, columns) - x, edge(view.height, row + 1, rows) - y}});
    }
  }
}

/// What all pictures of a back end share.
struct Shared {
  /// Pictures that are searched at once share the processors, which spares them the overlap of tiles.
  int threadsForOne() const { return threads > 0 ? threads : std::max(1, processorCount() / pictures); }

  Network network;
  int threads;
  mutable std::atomic<int> pictures{0};
};

/// Of one scene, in 8-bit RGB or BGR.
class Levels {
 public:
  /// Makes those that are missing, up to this one.
  void make(const Scene& scene, int last) {
    if (!picture_.data) picture_ = pictureOf(scene, converted_);
    if (picture_.info.format.channels() != 3) {
      converted_ = eightBitBgr(picture_, Transparency::Ignored);
      picture_ = converted_.view();
    }
    while (static_cast<int>(smaller_.size()) < last)
      smaller_.push_back(halved((*this)[static_cast<int>(smaller_.size())]));
  }

  ConstImageView operator[](int index) const { return index == 0 ? picture_ : smaller_[index - 1].view(); }

 private:
  Image converted_;
  ConstImageView picture_;
  std::vector<Image> smaller_;
};

/// Tells of a run's progress, from any thread.
class Meter {
 public:
  Meter(const std::function<void(double)>& tell, double total) : tell_(tell), total_(total) {}

  void add(double pixels) {
    if (!tell_) return;
    const std::lock_guard lock(mutex_);
    done_ += pixels;
    tell_(std::min(done_ / total_, 1.0));
  }

 private:
  const std::function<void(double)>& tell_;
  double total_;
  double done_ = 0;
  std::mutex mutex_;
};

class CpuPyramid : public Pyramid {
 public:
  CpuPyramid(const Shared& shared, const std::vector<Scene>& scenes)
      : shared_(shared), scenes_(scenes), levels_(scenes.size()) {
    ++shared_.pictures;
  }
  CpuPyramid(const CpuPyramid&) = delete;
  CpuPyramid& operator=(const CpuPyramid&) = delete;
  ~CpuPyramid() override { --shared_.pictures; }

  std::vector<std::vector<Candidate>> run(const std::vector<View>& views) override {
    std::uint64_t pixels = 0;
    std::vector<int> lastLevels(scenes_.size(), -1);
    for (const View& view : views) {
      pixels += pixelsIn(view.width, view.height);
      lastLevels.at(view.scene) = std::max(lastLevels.at(view.scene), view.level);
    }
    const auto threads =
        static_cast<int>(std::min<std::uint64_t>(shared_.threadsForOne(), pixels / kPixelsPerThread + 1));
    inParallel(scenes_.size(), threads, [&](std::size_t i) {
      if (lastLevels[i] >= 0) levels_[i].make(scenes_[i], lastLevels[i]);
    });
    std::vector<Tile> tiles;
    for (std::size_t i = 0; i < views.size(); ++i) cut(views[i], i, pixels / threads, tiles);
    std::stable_sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) {
      return pixelsIn(a.own.width, a.own.height) > pixelsIn(b.own.width, b.own.height);
    });

    std::vector<std::vector<Candidate>> found(views.size());
    Meter meter(progress, static_cast<double>(pixels));
    std::mutex mutex;
    inParallel(tiles.size(), threads, [&](std::size_t i) {
      const auto& [view, own] = tiles[i];
      const std::vector<Candidate> part = search(views[view], own, meter);
      const std::lock_guard lock(mutex);
      found[view].insert(found[view].end(), part.begin(), part.end());
    });
    return found;
  }

 private:
  std::vector<Candidate> search(const View& view, const Rect& own, Meter& meter) const {
    const int left = std::max(own.x - kReach, 0);
    const int top = std::max(own.y - kReach, 0);
    const int width = std::min(own.x + own.width + kReach, stepsIn(view.width) * kNetworkStep) - left;
    const int height = std::min(own.y + own.height + kReach, stepsIn(view.height) * kNetworkStep) - top;
    const ConstImageView level = levels_[view.scene][view.level];
    Sampler sampler(shared_.network.kernels, level, view, left, width);
    // Neither factor of a score's square can be less than that square, which rules out most cells cheaply.
    const float square = view.leastScore * view.leastScore * 0.99F;
    const float least = std::log(square / (1 - square));

    std::vector<Candidate> found;
    const auto pick = [&](int stride, int y, const float* cells) {
      const int row = top / stride + y;
      if (row * stride < own.y || row * stride >= own.y + own.height) return;
      if (stride == kNetworkStep) meter.add(static_cast<double>(own.width) * kNetworkStep);
      const float* cell = cells + static_cast<std::size_t>(own.x - left) / stride * kWidest;
      for (int column = own.x / stride, end = (own.x + own.width) / stride; column < end;
           ++column, cell += kWidest) {
        if (std::min(cell[kIsFace], cell[kIsObject]) < least) continue;
        const Candidate candidate = candidateAt(column, row, stride, cell);
        if (candidate.score >= view.leastScore) found.push_back(candidate);
      }
    };
    runNetwork(
        shared_.network,
        {width, height, level.info.format.isBgr(), [&](int y, float* to) { sampler.fill(top + y, to); }},
        pick);
    return found;
  }

  const Shared& shared_;
  std::vector<Scene> scenes_;
  std::vector<Levels> levels_;
};

class Backend : public FaceBackend {
 public:
  Backend(const Weights& weights, const CpuOptions& options)
      : shared_{Network(weights, options.vectorUnit), options.threads} {}

  std::unique_ptr<Pyramid> openAll(const std::vector<Scene>& scenes) const override {
    return std::make_unique<CpuPyramid>(shared_, scenes);
  }

  std::uint64_t pixelsAtOnce() const override { return kPixelsAtOnce; }

 private:
  Shared shared_;
};

}  // namespace
}  // namespace cpu

std::unique_ptr<FaceBackend> openCpuFaces(const Weights& weights, const CpuOptions& options) {
  return std::make_unique<cpu::Backend>(weights, options);
}

}  // namespace chaoscrypt::detect

// Cuts views into tiles, shares those among threads, and picks the candidates.
#include <algorithm>
#include <atomic>
#include <mutex>

#include "chaoscrypt/region.hpp"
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

class Levels : public Pyramid {
 public:
  Levels(const Shared& shared, ConstImageView picture) : shared_(shared), picture_(picture) {
    ++shared_.pictures;
  }
  Levels(const Levels&) = delete;
  Levels& operator=(const Levels&) = delete;
  ~Levels() override { --shared_.pictures; }

  std::vector<std::vector<Candidate>> run(const std::vector<View>& views) override {
    std::uint64_t pixels = 0;
    for (const View& view : views) {
      pixels += pixelsIn(view.width, view.height);
      while (static_cast<int>(smaller_.size()) < view.level)
        smaller_.push_back(halved(level(static_cast<int>(smaller_.size()))));
    }
    const auto threads =
        static_cast<int>(std::min<std::uint64_t>(shared_.threadsForOne(), pixels / kPixelsPerThread + 1));
    std::vector<Tile> tiles;
    for (std::size_t i = 0; i < views.size(); ++i) cut(views[i], i, pixels / threads, tiles);
    std::stable_sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) {
      return pixelsIn(a.own.width, a.own.height) > pixelsIn(b.own.width, b.own.height);
    });

    std::vector<std::vector<Candidate>> found(views.size());
    std::mutex mutex;
    inParallel(tiles.size(), threads, [&](std::size_t i) {
      const auto& [view, own] = tiles[i];
      const std::vector<Candidate> part = search(views[view], own);
      const std::lock_guard lock(mutex);
      found[view].insert(found[view].end(), part.begin(), part.end());
    });
    return found;
  }

 private:
  ConstImageView level(int index) const { return index == 0 ? picture_ : smaller_[index - 1].view(); }

  std::vector<Candidate> search(const View& view, const Rect& own) const {
    const int left = std::max(own.x - kReach, 0);
    const int top = std::max(own.y - kReach, 0);
    const int width = std::min(own.x + own.width + kReach, stepsIn(view.width) * kNetworkStep) - left;
    const int height = std::min(own.y + own.height + kReach, stepsIn(view.height) * kNetworkStep) - top;
    Sampler sampler(shared_.network.kernels, level(view.level), view, left, width);
    // Neither factor of a score's square can be less than that square, which rules out most cells cheaply.
    const float square = view.leastScore * view.leastScore * 0.99F;
    const float least = std::log(square / (1 - square));

    std::vector<Candidate> found;
    const auto pick = [&](int stride, int y, const float* cells) {
      const int row = top / stride + y;
      if (row * stride < own.y || row * stride >= own.y + own.height) return;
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
        {width, height, picture_.info.format.isBgr(), [&](int y, float* to) { sampler.fill(top + y, to); }},
        pick);
    return found;
  }

  const Shared& shared_;
  ConstImageView picture_;
  std::vector<Image> smaller_;
};

class Backend : public FaceBackend {
 public:
  Backend(const Weights& weights, const CpuOptions& options)
      : shared_{Network(weights, options.vectorUnit), options.threads} {}

  std::unique_ptr<Pyramid> open(ConstImageView picture) const override {
    return std::make_unique<Levels>(shared_, picture);
  }

 private:
  Shared shared_;
};

}  // namespace
}  // namespace cpu

std::unique_ptr<FaceBackend> openCpuFaces(const Weights& weights, const CpuOptions& options) {
  return std::make_unique<cpu::Backend>(weights, options);
}

}  // namespace chaoscrypt::detect

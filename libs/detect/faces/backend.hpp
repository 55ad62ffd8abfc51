// What the search for faces asks of a processor or a GPU. The search itself never touches a pixel.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "chaoscrypt/host_device.hpp"
#include "chaoscrypt/image.hpp"
#include "detect/faces/network.hpp"
#include "detect/scene.hpp"

namespace chaoscrypt::detect {

/// Coordinates are continuous: pixel 0 reaches from 0 to 1, and has its centre at 0.5.
struct Point {
  float x;
  float y;
};

/// An affine map.
struct Mapping {
  Point origin{0, 0};
  Point alongX{1, 0};
  Point alongY{0, 1};

  CHAOSCRYPT_SHARED Point operator()(float x, float y) const {
    return {origin.x + x * alongX.x + y * alongY.x, origin.y + x * alongX.y + y * alongY.y};
  }
};

/// Level 0 is the picture. Each pixel of the next is (a + b + c + d + 2) / 4 of 2x2 pixels, where an odd side
/// repeats its last ones.
constexpr int sideAtLevel(int side, int level) {
  return ((side - 1) >> level) + 1;
}

/// One input of the network. A pixel is sampled bilinearly where its centre falls in the level. It is black
/// if that lies outside, and otherwise the level's edge repeats. Black pads the right and the bottom to
/// multiples of kNetworkStep.
struct View {
  int level = 0;
  int width = 0;  ///< Of any size from 1: a back end cuts up what it cannot hold.
  int height = 0;
  Mapping toLevel;
  float leastScore = 0;
  float gamma = 1;     ///< A sample v becomes 255 * (v / 255) ^ gamma.
  bool wraps = false;  ///< What falls up to one width beyond the level's right edge is taken from its left.
  int scene = 0;
};

/// In the pixels of its view.
struct Candidate {
  Point centre;
  float width;
  float height;
  float score;
};

/// What the kHeadChannels values of a head's cell say.
CHAOSCRYPT_SHARED Candidate candidateAt(int column, int row, int stride, const float* head) {
  const auto size = static_cast<float>(stride);
  return {{(static_cast<float>(column) + head[kCentreX]) * size,
           (static_cast<float>(row) + head[kCentreY]) * size},
          expf(head[kLogWidth]) * size,
          expf(head[kLogHeight]) * size,
          1 / sqrtf((1 + expf(-head[kIsFace])) * (1 + expf(-head[kIsObject])))};
}

/// Some scenes and their levels, wherever the back end keeps them. For one thread at a time.
class Pyramid {
 public:
  virtual ~Pyramid() = default;

  /// For each view, the candidate of every cell that reaches its least score, in any order. A search calls
  /// this a few times, each with all the views that it can name by then.
  virtual std::vector<std::vector<Candidate>> run(const std::vector<View>& views) = 0;

  /// If set, a back end whose runs take long tells it the share of one that is done.
  std::function<void(double)> progress;
};

/// Any number of threads may use one at a time.
class FaceBackend {
 public:
  virtual ~FaceBackend() = default;

  /// The scenes are valid, their pictures pass isPlainEightBit(), and their pixels outlive the result.
  virtual std::unique_ptr<Pyramid> openAll(const std::vector<Scene>& scenes) const = 0;
  std::unique_ptr<Pyramid> open(const Scene& scene) const { return openAll({scene}); }

  /// Opening more than so many pixels together would only take memory.
  virtual std::uint64_t pixelsAtOnce() const = 0;

  /// Frees what it keeps for the next scenes.
  virtual void releaseMemory() const {}
};

/// The one function of the module "cuda". It throws NoGpu or GpuFailure, as its back end may later.
extern "C" [[gnu::visibility("default")]] void chaoscryptOpenCudaFaces(const Weights& weights,
                                                                       std::unique_ptr<FaceBackend>& backend);

}  // namespace chaoscrypt::detect

#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "chaoscrypt/analysis_intervals.hpp"
#include "chaoscrypt/image.hpp"

/// The statistical measures of the image cipher literature. Passing them proves no security.
namespace chaoscrypt::analysis {

enum class Direction { Horizontal, Vertical, Diagonal };

/// The pixels to measure. The image and the mask must outlive it.
class Samples {
 public:
  /// `image` has unsigned samples of 8 or 16 bits. `mask` is 8-bit gray, of the same size; without one, every
  /// pixel counts.
  explicit Samples(ConstImageView image, ConstImageView mask = {});

  const ImageInfo& info() const { return image_.info; }
  int channels() const { return static_cast<int>(channels_); }
  int levels() const { return wide_ ? 65536 : 256; }
  std::uint64_t pixels() const { return pixels_; }

  bool includes(int x, int y) const { return mask_.data == nullptr || mask_.row(y)[x] != 0; }
  int at(int x, int y, int channel) const {
    const std::size_t index = x * channels_ + channel;
    if (!wide_) return image_.row(y)[index];
    std::uint16_t sample = 0;
    std::memcpy(&sample, image_.row(y) + 2 * index, 2);
    return sample;
  }

  /// Calls `visit(x, y)` for each pixel that counts.
  template <class Visit>
  void forEachPixel(Visit&& visit) const {
    for (int y = 0; y < info().height; ++y) {
      for (int x = 0; x < info().width; ++x) {
        if (includes(x, y)) visit(x, y);
      }
    }
  }

  /// Calls `visit(sample, neighbour)` where both count. The neighbour lies to the right, below, or both.
  template <class Visit>
  void forEachPair(Direction direction, int channel, Visit&& visit) const {
    const int dx = direction == Direction::Vertical ? 0 : 1;
    const int dy = direction == Direction::Horizontal ? 0 : 1;
    forEachPixel([&](int x, int y) {
      if (x + dx < info().width && y + dy < info().height && includes(x + dx, y + dy))
        visit(at(x, y, channel), at(x + dx, y + dy, channel));
    });
  }

 private:
  ConstImageView image_;
  ConstImageView mask_;
  std::size_t channels_ = 0;
  bool wide_ = false;
  std::uint64_t pixels_ = 0;
};

struct Measure {
  std::vector<double> values;  ///< One for each channel.
  Interval interval;
};

struct LocalEntropyOptions {
  int blocks = 30;  ///< A small image gives fewer, and the interval follows.
  int blockSide = 44;
  std::uint64_t seed = 0;  ///< Picks the blocks.
};

std::vector<std::uint64_t> histogram(const Samples& samples, int channel);
Measure chiSquare(const Samples& samples, double alpha = kDefaultAlpha);
/// In bits a sample.
Measure entropy(const Samples& samples, double alpha = kDefaultAlpha);
/// The mean entropy of disjoint blocks. None if the pixels do not fill one.
std::optional<Measure> localEntropy(const Samples& samples, double alpha = kDefaultAlpha,
                                    const LocalEntropyOptions& options = {});
/// Pearson's, over all neighbours; NaN for a flat channel. None if there are fewer than two pairs.
std::optional<Measure> correlation(const Samples& samples, Direction direction, double alpha = kDefaultAlpha);

/// Between two images, in percent.
struct Difference {
  Measure npcr;
  Measure uaci;
};

/// Over the pixels that count in both.
Difference difference(const Samples& first, const Samples& second, double alpha = kDefaultAlpha);

}  // namespace chaoscrypt::analysis

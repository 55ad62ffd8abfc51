#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <random>

#include "chaoscrypt/analysis.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt::analysis {
namespace {

template <class OfChannel>
Measure measureChannels(const Samples& samples, const Interval& interval, OfChannel&& ofChannel) {
  Measure measure{std::vector<double>(samples.channels()), interval};
  for (int channel = 0; channel < samples.channels(); ++channel) measure.values[channel] = ofChannel(channel);
  return measure;
}

double entropyOf(const std::vector<std::uint64_t>& counts, std::uint64_t total) {
  double bits = 0;
  for (const std::uint64_t count : counts) {
    const double share = static_cast<double>(count) / static_cast<double>(total);
    if (count > 0) bits -= share * std::log2(share);
  }
  return bits;
}

struct Pixel {
  int x, y;
};
using Blocks = std::map<std::uint64_t, std::vector<Pixel>>;

/// Floyd's sampling, on the generator's raw output, which every standard library agrees on.
Blocks chooseBlocks(std::uint64_t count, std::uint64_t available, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Blocks chosen;
  for (std::uint64_t top = available - count; top < available; ++top) {
    if (!chosen.try_emplace(random() % (top + 1)).second) chosen.try_emplace(top);
  }
  return chosen;
}

/// Blocks are stretches of a walk along strips `side` rows high, so they are squares except where it turns.
/// A grid of squares would not do: 256x256 has room for only 25 of the usual 30.
void fillBlocks(const Samples& samples, int side, Blocks& blocks) {
  const ImageInfo& image = samples.info();
  const std::size_t area = static_cast<std::size_t>(side) * side;
  auto block = blocks.begin();
  std::uint64_t walked = 0;
  for (int top = 0; top < image.height; top += side) {
    for (int step = 0; step < image.width; ++step) {
      const int x = top / side % 2 == 0 ? step : image.width - 1 - step;
      for (int y = top; y < std::min(top + side, image.height); ++y) {
        if (!samples.includes(x, y) || walked++ < block->first * area) continue;
        block->second.push_back({x, y});
        if (block->second.size() == area) ++block;
        if (block == blocks.end()) return;
      }
    }
  }
}

/// Values are taken relative to the first pair, so that a flat channel has exactly no variance.
class Pearson {
 public:
  void add(int first, int second) {
    if (pairs_++ == 0) origin_ = {first, second};
    const double x = first - origin_.x;
    const double y = second - origin_.y;
    x_ += x;
    y_ += y;
    xx_ += x * x;
    yy_ += y * y;
    xy_ += x * y;
  }
  std::uint64_t pairs() const { return pairs_; }
  double coefficient() const {
    const auto n = static_cast<double>(pairs_);
    const double spread = (n * xx_ - x_ * x_) * (n * yy_ - y_ * y_);
    return spread > 0 ? (n * xy_ - x_ * y_) / std::sqrt(spread) : std::numeric_limits<double>::quiet_NaN();
  }

 private:
  std::uint64_t pairs_ = 0;
  Pixel origin_{};
  double x_ = 0, y_ = 0, xx_ = 0, yy_ = 0, xy_ = 0;
};

}  // namespace

Samples::Samples(ConstImageView image, ConstImageView mask) : image_(image), mask_(mask) {
  validate(image);
  const PixelFormat format = image.info.format;
  if (format.sample != Sample::U8 && format.sample != Sample::U16) {
    throw Error(ErrorCode::BadArgument,
                "the measures are defined for unsigned samples of 8 or 16 bits, and this image is " +
                    format.name() + ".");
  }
  channels_ = format.channels();
  wide_ = format.sample == Sample::U16;
  if (mask.data != nullptr && mask.info != ImageInfo{image.info.width, image.info.height, {}}) {
    throw Error(ErrorCode::BadArgument, "the mask is " + mask.info.name() +
                                            "; it must be 8-bit gray and as large as the image, " +
                                            image.info.name() + ".");
  }
  forEachPixel([this](int /*x*/, int /*y*/) { ++pixels_; });
  if (pixels_ == 0) throw Error(ErrorCode::BadArgument, "the mask leaves no pixel to measure.");
}

std::vector<std::uint64_t> histogram(const Samples& samples, int channel) {
  std::vector<std::uint64_t> counts(samples.levels());
  samples.forEachPixel([&](int x, int y) { ++counts[samples.at(x, y, channel)]; });
  return counts;
}

Measure chiSquare(const Samples& samples, double alpha) {
  const double expected = static_cast<double>(samples.pixels()) / samples.levels();
  return measureChannels(samples, chiSquareInterval(samples.levels(), alpha), [&](int channel) {
    double sum = 0;
    for (const std::uint64_t count : histogram(samples, channel))
      sum += std::pow(static_cast<double>(count) - expected, 2) / expected;
    return sum;
  });
}

Measure entropy(const Samples& samples, double alpha) {
  return measureChannels(
      samples, entropyInterval(samples.pixels(), samples.levels(), alpha),
      [&](int channel) { return entropyOf(histogram(samples, channel), samples.pixels()); });
}

std::optional<Measure> localEntropy(const Samples& samples, double alpha,
                                    const LocalEntropyOptions& options) {
  if (options.blocks < 1 || options.blockSide < 2 || options.blockSide > 32768) {
    throw Error(ErrorCode::BadArgument,
                "local entropy needs at least one block, with a side from 2 to 32768 pixels.");
  }
  const int area = options.blockSide * options.blockSide;
  const std::uint64_t available = samples.pixels() / area;
  if (available == 0) return std::nullopt;
  const auto count = static_cast<int>(std::min<std::uint64_t>(options.blocks, available));
  Blocks blocks = chooseBlocks(count, available, options.seed);
  fillBlocks(samples, options.blockSide, blocks);

  return measureChannels(samples, localEntropyInterval(count, area, samples.levels(), alpha),
                         [&](int channel) {
                           double sum = 0;
                           for (const auto& [number, pixels] : blocks) {
                             std::vector<std::uint64_t> counts(samples.levels());
                             for (const Pixel& pixel : pixels)
                               ++counts[samples.at(pixel.x, pixel.y, channel)];
                             sum += entropyOf(counts, area);
                           }
                           return sum / count;
                         });
}

std::optional<Measure> correlation(const Samples& samples, Direction direction, double alpha) {
  std::uint64_t pairs = 0;
  Measure measure = measureChannels(samples, {}, [&](int channel) {
    Pearson pearson;
    samples.forEachPair(direction, channel,
                        [&pearson](int first, int second) { pearson.add(first, second); });
    pairs = pearson.pairs();
    return pearson.coefficient();
  });
  if (pairs < 2) return std::nullopt;
  measure.interval = correlationInterval(pairs, alpha);
  return measure;
}

Difference difference(const Samples& first, const Samples& second, double alpha) {
  if (first.info() != second.info()) {
    throw Error(ErrorCode::BadArgument, "NPCR and UACI need images of one size and type, and these are " +
                                            first.info().name() + " and " + second.info().name() + ".");
  }
  std::uint64_t pixels = 0;
  std::vector<std::uint64_t> changed(first.channels());
  std::vector<std::uint64_t> distance(first.channels());
  first.forEachPixel([&](int x, int y) {
    if (!second.includes(x, y)) return;
    ++pixels;
    for (int channel = 0; channel < first.channels(); ++channel) {
      const int step = std::abs(first.at(x, y, channel) - second.at(x, y, channel));
      changed[channel] += step != 0 ? 1 : 0;
      distance[channel] += step;
    }
  });
  if (pixels == 0) throw Error(ErrorCode::BadArgument, "the two images have no measured pixel in common.");

  const int levels = first.levels();
  const auto percent = [pixels](std::uint64_t sum) {
    return 100 * static_cast<double>(sum) / static_cast<double>(pixels);
  };
  return {measureChannels(first, npcrInterval(pixels, levels, alpha),
                          [&](int channel) { return percent(changed[channel]); }),
          measureChannels(first, uaciInterval(pixels, levels, alpha),
                          [&](int channel) { return percent(distance[channel]) / (levels - 1); })};
}

}  // namespace chaoscrypt::analysis

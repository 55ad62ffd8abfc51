#include "imageio/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "chaoscrypt/cpu.hpp"

namespace chaoscrypt::imageio {
namespace {

/// The weights of the pixels from `first` on that make one pixel of the result.
struct Taps {
  std::size_t first;
  std::vector<float> weights;
};

std::vector<Taps> tapsFor(int from, int to) {
  constexpr double kLobes = 3;
  const double scale = static_cast<double>(from) / to;
  const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(M_PI * x) / (M_PI * x); };
  std::vector<Taps> all(to);
  for (int i = 0; i < to; ++i) {
    const double centre = (i + 0.5) * scale - 0.5;
    auto& [first, weights] = all[i];
    first = static_cast<std::size_t>(std::max(0.0, std::ceil(centre - kLobes * scale)));
    const auto end = static_cast<std::size_t>(std::ceil(std::min<double>(from, centre + kLobes * scale)));
    for (std::size_t at = first; at < end; ++at) {
      const double distance = (static_cast<double>(at) - centre) / scale;
      weights.push_back(static_cast<float>(sinc(distance) * sinc(distance / kLobes)));
    }
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float& weight : weights) weight /= sum;
  }
  return all;
}

/// Colours are weighted by alpha, or those under transparent pixels would run into their neighbours.
template <class Word>
void scaleRow(ConstImageView image, const Taps& down, const std::vector<Taps>& across, std::uint8_t* out) {
  const std::size_t channels = image.info.format.channels();
  const bool alpha = image.info.format.hasAlpha();
  std::vector<Word> samples(image.info.width * channels);
  std::vector<float> sums(samples.size());
  for (std::size_t i = 0; i < down.weights.size(); ++i) {
    std::memcpy(samples.data(), image.row(down.first + i), image.info.rowBytes());
    const float weight = down.weights[i];
    for (std::size_t s = 0; !alpha && s < sums.size(); ++s) sums[s] += weight * samples[s];
    for (std::size_t s = 0; alpha && s < sums.size(); s += channels) {
      const float covering = weight * samples[s + channels - 1];
      for (std::size_t c = 0; c < channels; ++c)
        sums[s + c] += covering * (c + 1 < channels ? samples[s + c] : 1);
    }
  }
  for (const auto& [first, weights] : across) {
    float pixel[4] = {};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (std::size_t c = 0; c < channels; ++c) pixel[c] += weights[i] * sums[(first + i) * channels + c];
    }
    for (std::size_t c = 0; c < channels; ++c, out += sizeof(Word)) {
      const float value =
          alpha && c + 1 < channels ? pixel[c] / std::max(pixel[channels - 1], 0.5F) : pixel[c];
      const auto sample =
          static_cast<Word>(std::clamp<float>(value + 0.5F, 0, std::numeric_limits<Word>::max()));
      std::memcpy(out, &sample, sizeof sample);
    }
  }
}

}  // namespace

ImageInfo withLongSide(ImageInfo image, std::int64_t side) {
  const std::int64_t longest = std::max(image.width, image.height);
  for (int* length : {&image.width, &image.height})
    *length = static_cast<int>(std::max<std::int64_t>(1, (*length * side + longest / 2) / longest));
  return image;
}

Image scaledDown(ConstImageView image, int width, int height, int threads) {
  Image result({width, height, image.info.format});
  const std::vector<Taps> across = tapsFor(image.info.width, width);
  const std::vector<Taps> down = tapsFor(image.info.height, height);
  const auto scale =
      image.info.format.sample == Sample::U8 ? scaleRow<std::uint8_t> : scaleRow<std::uint16_t>;
  inParallel(height, threads, [&](std::size_t y) { scale(image, down[y], across, result.view().row(y)); });
  return result;
}

}  // namespace chaoscrypt::imageio

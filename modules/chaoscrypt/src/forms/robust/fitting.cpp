// Searches for the best WebP quality that fits.
#include "forms/robust/fitting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "base/parallel.hpp"
#include "chaoscrypt/error.hpp"
#include "forms/robust/payload.hpp"
#include "forms/robust/pixel.hpp"
#include "forms/robust/webp.hpp"

namespace chaoscrypt::robust {
namespace {

constexpr std::size_t kChannels = 4;
constexpr int kMaxTries = 8;
/// The last 2 % of the room are worth about 0.1 dB.
constexpr double kFullEnough = 0.98;

/// Pixels that are not covered repeat the nearest covered one before them, which costs WebP almost nothing.
Image extract(ConstImageView source, const Tile& tile) {
  const Rect& bounds = tile.bounds;
  Image picture({bounds.width, bounds.height, kWebpFormat});
  const ImageView view = picture.view();
  const PixelAccess from(source.info.format);
  const PixelAccess to(kWebpFormat);
  std::vector<bool> covered(view.info.pixels());
  const std::size_t width = bounds.width;
  for (const Rect& rect : tile.covered) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      const std::uint8_t* pixel = source.at(rect.x, y);
      const std::size_t first = (y - bounds.y) * width + (rect.x - bounds.x);
      for (std::size_t at = first; at < first + rect.width; ++at, pixel += from.pixelBytes()) {
        to.store(view.data + at * kChannels, from.load(pixel));
        covered[at] = true;
      }
    }
  }
  for (int y = 0; y < bounds.height; ++y) {
    const auto flags = covered.begin() + static_cast<std::ptrdiff_t>(y * width);
    std::ptrdiff_t nearest = std::find(flags, flags + bounds.width, true) - flags;
    if (nearest == bounds.width) {
      std::memcpy(view.row(y), view.row(y - 1), view.stride);
      continue;
    }
    for (std::ptrdiff_t x = 0; x < bounds.width; ++x) {
      if (flags[x]) {
        nearest = x;
      } else {
        std::memcpy(view.at(x, y), view.at(nearest, y), kChannels);
      }
    }
  }
  return picture;
}

/// Replaces each square of this side by its mean.
void flatten(ImageView picture, int side) {
  for (int top = 0; top < picture.info.height; top += side) {
    for (int left = 0; left < picture.info.width; left += side) {
      const int rows = std::min(side, picture.info.height - top);
      const std::size_t samples = std::min(side, picture.info.width - left) * kChannels;
      std::array<std::size_t, kChannels> sums{};
      for (int y = top; y < top + rows; ++y) {
        const std::uint8_t* const row = picture.at(left, y);
        for (std::size_t i = 0; i < samples; ++i) sums[i % kChannels] += row[i];
      }
      for (std::size_t& sum : sums) sum /= rows * samples / kChannels;
      for (int y = top; y < top + rows; ++y) {
        std::uint8_t* const row = picture.at(left, y);
        for (std::size_t i = 0; i < samples; ++i) row[i] = static_cast<std::uint8_t>(sums[i % kChannels]);
      }
    }
  }
}

class Fitter {
 public:
  Fitter(ConstImageView source, const std::vector<Tile>& tiles, std::size_t capacity, int threads)
      : tiles_(tiles), pictures_(tiles.size()), capacity_(capacity) {
    // WebP takes about as long for a pixel as the cipher takes for 256 bytes.
    threads_ = std::clamp<int>(static_cast<int>(std::min<std::size_t>(tiles.size(), 1024)), 1,
                               threadCount(source.info.pixels() * 256, threads));
    parallelFor(tiles.size(), threads_, [&](std::size_t i) { pictures_[i] = extract(source, tiles[i]); });
  }

  std::optional<Bytes> lossless() const {
    Bytes payload = compress(std::nullopt);
    if (payload.size() > capacity_) return std::nullopt;
    return payload;
  }

  /// Narrows a range of qualities, taking the size's logarithm to be linear in between.
  std::optional<Bytes> lossy() const {
    struct Point {
      double quality;
      double logSize;
    };
    constexpr double kUsualSlope = 0.015;
    const double aim = std::log(static_cast<double>(capacity_) * (1 + kFullEnough) / 2);
    std::optional<Point> fits;
    std::optional<Point> overflows;
    std::optional<Bytes> best;
    double quality = 70;
    for (int tries = 1;; ++tries) {
      Bytes payload = compress(static_cast<float>(quality));
      const auto size = static_cast<double>(payload.size());
      const Point point{quality, std::log(size)};
      if (payload.size() <= capacity_) {
        fits = point;
        best = std::move(payload);
        if (size >= kFullEnough * static_cast<double>(capacity_) || quality == 100) return best;
      } else {
        overflows = point;
        if (quality == 0) return best;
      }
      if (fits && overflows) {
        const double range = overflows->quality - fits->quality;
        if (tries >= kMaxTries || range < 0.5) return best;
        const double share = (aim - fits->logSize) / (overflows->logSize - fits->logSize);
        quality = fits->quality + range * std::clamp(share, 0.1, 0.9);
      } else {
        // Each step is longer than the last, so that an end of the scale is soon reached.
        const double step = std::max(std::abs(aim - point.logSize) / kUsualSlope, 1.0 * tries * tries);
        quality = std::clamp(quality + (fits ? step : -step), 0.0, 100.0);
      }
    }
  }

  void coarsen(int side) {
    parallelFor(pictures_.size(), threads_, [&](std::size_t i) { flatten(pictures_[i].view(), side); });
  }

 private:
  Bytes compress(std::optional<float> quality) const {
    std::vector<StoredTile> stored(tiles_.size());
    parallelFor(tiles_.size(), threads_, [&](std::size_t i) {
      stored[i] = {tiles_[i].bounds, encodeWebp(pictures_[i].view(), quality)};
    });
    return encodePayload(stored);
  }

  const std::vector<Tile>& tiles_;
  std::vector<Image> pictures_;
  std::size_t capacity_;
  int threads_;
};

}  // namespace

Bytes fitPayload(ConstImageView source, const std::vector<Tile>& tiles, std::size_t capacity, int threads) {
  Fitter fitter(source, tiles, capacity, threads);
  std::optional<Bytes> payload = fitter.lossless();
  if (!payload) payload = fitter.lossy();
  // Noise can overflow at WebP's lowest quality. The capacity must not depend on content, so detail gives
  // way.
  for (int side = 2; !payload && side <= 64; side *= 2) {
    fitter.coarsen(side);
    payload = fitter.lossy();
  }
  if (!payload)
    throw Error(ErrorCode::BadArgument, "the covered pixels do not fit. Raise the robust quality.");
  payload->resize(capacity);
  return std::move(*payload);
}

double psnr(ConstImageView a, ConstImageView b, const Region& region) {
  const PixelAccess access(a.info.format);
  double squares = 0;
  region.forEachRun(0, region.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
    const std::uint8_t* const rowA = a.at(x, y);
    const std::uint8_t* const rowB = b.at(x, y);
    for (std::size_t at = 0; at < length * access.pixelBytes(); at += access.pixelBytes()) {
      const Pixel p = access.load(rowA + at);
      const Pixel q = access.load(rowB + at);
      for (const auto colour : {&Pixel::red, &Pixel::green, &Pixel::blue}) {
        const double difference = static_cast<double>(p.*colour * p.alpha) - q.*colour * q.alpha;
        squares += difference * difference;
      }
      // Under black paint, a change of alpha changes none of those.
      const double alpha = (static_cast<double>(p.alpha) - q.alpha) * Pixel::kFull;
      squares += alpha * alpha;
    }
  });
  if (squares == 0) return std::numeric_limits<double>::infinity();
  const double peak = static_cast<double>(Pixel::kFull) * Pixel::kFull;
  return 10 * std::log10(peak * peak * 3 * static_cast<double>(region.pixelCount()) / squares);
}

}  // namespace chaoscrypt::robust

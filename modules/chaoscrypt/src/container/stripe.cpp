// Draws and reads the bar code.
#include "container/stripe.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "image/float_code.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt {
namespace {

constexpr std::size_t kCells = 56;
constexpr std::uint32_t kSync = 0x1acffc1d;  // The CCSDS frame marker, which matches no shift of itself.
constexpr int kRowsSearched = 1 << 16;

/// The mean of a pixel's colours, from 0 to 255.
int brightness(ConstImageView image, std::size_t x, std::size_t y) {
  const PixelFormat format = image.info.format;
  const std::size_t size = format.sampleBytes();
  const FloatCode code = FloatCode::of(format.sample);
  std::uint64_t sum = 0;
  for (std::size_t c = 0; c < format.colours(); ++c) {
    const std::uint64_t sample = loadBytes(image.at(x, y) + c * size, size);
    if (format.isFloat()) {
      sum += code.decode(sample) >> (8 * code.bytes - 8);
    } else if (sample <= format.fullScale()) {
      sum += (sample >> (8 * size - 8)) * 255 / (format.fullScale() >> (8 * size - 8));
    }
  }
  return static_cast<int>(sum / format.colours());
}

bool holdsTwoValues(ConstImageView image, std::size_t y) {
  std::array<bool, 256> seen{};
  for (int x = 0; x < image.info.width; ++x) seen.at(brightness(image, x, y)) = true;
  return std::count(seen.begin(), seen.end(), true) == 2;
}

}  // namespace

int stripeRows(const ImageInfo& image) {
  if (image.width < static_cast<int>(kCells) || image.height < 32) return 0;
  return std::max(4, image.height / 200);
}

void drawStripe(ImageView rows, bool robust) {
  if (rows.info.height == 0) return;
  const PixelFormat format = rows.info.format;
  const std::size_t width = rows.info.width;
  const std::uint64_t bits = kSync | std::uint64_t{width & 0xffff} << 32 |
                             std::uint64_t{format.sampleBytes()} << 48 |
                             std::uint64_t{format.colours()} << 52 | std::uint64_t{robust} << 55;
  const std::size_t size = format.sampleBytes();
  const std::size_t colours = format.colours();
  const std::size_t channels = format.channels();
  const std::uint64_t full = format.fullScale();
  std::uint8_t* sample = rows.data;
  for (std::size_t x = 0; x < width; ++x) {
    const bool white = (bits >> (std::uint64_t{x} * kCells / width) & 1) != 0;
    for (std::size_t c = 0; c < channels; ++c, sample += size)
      storeBytes(sample, white || c == colours ? full : 0, size);
  }
  for (int y = 1; y < rows.info.height; ++y) std::memcpy(rows.row(y), rows.data, rows.info.rowBytes());
}

std::optional<StripeFacts> findStripe(ConstImageView image) {
  const std::size_t width = image.info.width;
  if (width < kCells) return std::nullopt;
  const auto cell = [&](std::uint64_t i, int y) -> std::uint64_t {
    const std::size_t left = (i * width + kCells - 1) / kCells;
    const std::size_t right = ((i + 1) * width + kCells - 1) / kCells;
    return brightness(image, (left + right) / 2, y) >= 128 ? 1 : 0;
  };
  for (int y = image.info.height - 1; y >= std::max(0, image.info.height - kRowsSearched); --y) {
    std::uint64_t bits = 0;
    std::size_t i = 0;
    for (; i < kCells && (i >= 32 || cell(i, y) == (kSync >> i & 1)); ++i) bits |= cell(i, y) << i;
    if (i == kCells) {
      return StripeFacts{static_cast<int>(bits >> 32 & 0xffff), static_cast<std::size_t>(bits >> 48 & 15),
                         static_cast<std::size_t>(bits >> 52 & 7), (bits >> 55 & 1) != 0,
                         holdsTwoValues(image, y)};
    }
  }
  return std::nullopt;
}

}  // namespace chaoscrypt

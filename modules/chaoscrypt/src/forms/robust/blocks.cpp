// Draws bytes into JPEG's blocks, and reads them back.
#include "forms/robust/blocks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "chaoscrypt/chaos/lanes.hpp"
#include "forms/robust/pixel.hpp"

namespace chaoscrypt::robust {
namespace {

using Square = std::array<std::array<float, kBlockSide>, kBlockSide>;

/// Coefficient (u, v) holds one of 2^bits levels, `step` apart and centred on zero.
struct Tone {
  int u;
  int v;
  int bits;
  float step;
};

struct Modulation {
  std::vector<Tone> tones;  // In the order of their bits, the lowest first.
  float blankBelow;         // Half the least mean magnitude that the one-bit tones are drawn with.
};

struct Diagonal {
  int bits;
  float step;
};

/// Tones go by rising u + v, and then by rising v.
Modulation modulate(const std::vector<Diagonal>& diagonals, std::size_t skipped, std::size_t count) {
  std::vector<Tone> tones;
  for (int sum = 0; sum < static_cast<int>(diagonals.size()); ++sum) {
    for (int v = 0; v <= sum; ++v) tones.push_back({sum - v, v, diagonals[sum].bits, diagonals[sum].step});
  }
  return {{&tones[skipped], &tones[skipped] + count}, diagonals.back().step / 4};
}

const Modulation& modulationOf(Density density) {
  // The steps follow JPEG's usual table, which is coarser at higher frequencies.
  static const Modulation dense =
      modulate({{3, 28}, {3, 28}, {3, 28}, {3, 28}, {3, 32}, {2, 56}, {1, 96}}, 0, 28);
  // Signs alone, and no mean, so that brightness and contrast do not matter.
  static const Modulation strong = modulate(std::vector<Diagonal>(6, {1, 160}), 1, 16);
  return density == Density::Dense ? dense : strong;
}

Square transposed(const Square& square) {
  Square result;
  for (int i = 0; i < kBlockSide; ++i) {
    for (int j = 0; j < kBlockSide; ++j) result[i][j] = square[j][i];
  }
  return result;
}

Square operator*(const Square& a, const Square& b) {
  Square product{};
  for (int i = 0; i < kBlockSide; ++i) {
    for (int k = 0; k < kBlockSide; ++k) {
      for (int j = 0; j < kBlockSide; ++j) product[i][j] += a[i][k] * b[k][j];
    }
  }
  return product;
}

/// JPEG's orthonormal transform, on squares indexed by row and column.
class Dct {
 public:
  static const Dct& instance() {
    static const Dct dct;
    return dct;
  }
  Square forward(const Square& samples) const { return basis_ * samples * inverse_; }
  Square backward(const Square& coefficients) const { return inverse_ * coefficients * basis_; }

 private:
  Dct() {
    const double pi = std::acos(-1.0);
    for (int k = 0; k < kBlockSide; ++k) {
      for (int x = 0; x < kBlockSide; ++x)
        basis_[k][x] = static_cast<float>(std::cos((2 * x + 1) * k * pi / 16) / std::sqrt(k == 0 ? 8 : 4));
    }
    inverse_ = transposed(basis_);
  }

  Square basis_{};
  Square inverse_{};
};

/// Evens out bytes that are not random, whose coefficients would add up to more than a pixel can hold.
std::uint8_t whitening(std::uint64_t position) {
  return static_cast<std::uint8_t>(chaos::mix(static_cast<std::uint32_t>(position + 1)));
}

Square coefficientsOf(std::uint64_t word, const Modulation& modulation) {
  Square coefficients{};
  for (const Tone& tone : modulation.tones) {
    const unsigned top = (1U << tone.bits) - 1;
    const auto grayCode = static_cast<unsigned>(word & top);
    const unsigned level = grayCode ^ grayCode >> 1 ^ grayCode >> 2;
    coefficients[tone.v][tone.u] = (static_cast<float>(level) - static_cast<float>(top) / 2) * tone.step;
    word >>= tone.bits;
  }
  return coefficients;
}

std::uint64_t wordOf(const Square& coefficients, const Modulation& modulation) {
  std::uint64_t word = 0;
  int shift = 0;
  for (const Tone& tone : modulation.tones) {
    const auto levels = static_cast<float>(1U << tone.bits);
    const auto level = static_cast<std::uint64_t>(
        std::clamp(coefficients[tone.v][tone.u] / tone.step + levels / 2, 0.0F, levels - 1));
    word |= (level ^ level >> 1) << shift;
    shift += tone.bits;
  }
  return word;
}

bool isBlank(const Square& coefficients, const Modulation& modulation) {
  float excess = 0;
  for (const Tone& tone : modulation.tones) {
    if (tone.bits == 1) excess += std::abs(coefficients[tone.v][tone.u]) - modulation.blankBelow;
  }
  return excess < 0;
}

int threadsFor(const std::vector<Block>& blocks, int threads) {
  // A block takes about as long as the cipher takes for this many bytes.
  return threadCount(blocks.size() * 512, threads);
}

}  // namespace

void drawBlocks(ByteSpan stream, Density density, const std::vector<Block>& blocks, ImageView image,
                int threads) {
  const Modulation& modulation = modulationOf(density);
  const auto each = static_cast<std::size_t>(density);
  const PixelAccess access(image.info.format);
  parallelFor(blocks.size(), threadsFor(blocks, threads), [&](std::size_t index) {
    std::uint64_t word = 0;
    for (std::size_t i = 0, at = index * each; i < each; ++i, ++at) {
      const std::uint64_t byte = at < stream.size ? stream.data[at] : 0;
      word |= (byte ^ whitening(at)) << (8 * i);
    }
    const Square samples = Dct::instance().backward(coefficientsOf(word, modulation));
    for (std::size_t y = 0; y < kBlockSide; ++y) {
      std::uint8_t* pixel = image.at(blocks[index].x, blocks[index].y + y);
      for (const float sample : samples[y]) {
        access.store(pixel,
                     Pixel::gray(static_cast<std::uint32_t>(std::clamp(sample + 128.5F, 0.0F, 255.0F))));
        pixel += access.pixelBytes();
      }
    }
  });
}

Received readBlocks(const Upright& image, Density density, const std::vector<Block>& blocks, int threads) {
  const Modulation& modulation = modulationOf(density);
  const auto each = static_cast<std::size_t>(density);
  const PixelAccess access(image.seen.info.format);
  Received received{Bytes(blocks.size() * each), Bytes(blocks.size() * each)};
  const auto read = [&](std::size_t index) {
    Square samples;
    for (std::size_t y = 0; y < kBlockSide; ++y) {
      for (std::size_t x = 0; x < kBlockSide; ++x) {
        const Pixel pixel = access.load(image.at(blocks[index].x + x, blocks[index].y + y));
        samples[y][x] = static_cast<float>(pixel.luma()) / Pixel::kPerStep - 128;
      }
    }
    const Square coefficients = Dct::instance().forward(samples);
    std::uint64_t word = wordOf(coefficients, modulation);
    const bool blank = isBlank(coefficients, modulation);
    for (std::size_t at = index * each; at < (index + 1) * each; ++at, word >>= 8) {
      received.bytes[at] = static_cast<std::uint8_t>(word) ^ whitening(at);
      received.blank[at] = blank ? 1 : 0;
    }
  };
  parallelFor(blocks.size(), threadsFor(blocks, threads), read);
  return received;
}

}  // namespace chaoscrypt::robust

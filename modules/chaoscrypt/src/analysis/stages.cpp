#include <algorithm>
#include <array>
#include <cstring>
#include <random>

#include "chaoscrypt/analysis_stages.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/permutation.hpp"

namespace chaoscrypt::analysis {
namespace {

static_assert(sizeof(StageKey) == StageKey::kBytes);

void validateStages(int stages) {
  if (stages < 1 || stages > kAllStages)
    throw Error(ErrorCode::BadArgument, "choose one or more of the stages Hénon, logistic and Lorenz.");
}

Image permuted(ConstImageView from, const PermutationKey& key, bool inverse) {
  const std::vector<std::uint32_t> rows = henonOrder(key.rows, from.info.height);
  const std::vector<std::uint32_t> columns = henonOrder(key.columns, from.info.width);
  const std::size_t size = from.info.format.pixelBytes();
  Image result(from.info);
  const ImageView to = result.view();
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::uint8_t* const source = from.row(inverse ? y : rows[y]);
    std::uint8_t* const target = to.row(inverse ? rows[y] : y);
    for (std::size_t x = 0; x < columns.size(); ++x) {
      std::copy_n(source + (inverse ? x : columns[x]) * size, size,
                  target + (inverse ? columns[x] : x) * size);
    }
  }
  return result;
}

void xorBand(std::uint8_t* bytes, std::size_t size, std::uint64_t block, const chaos::KeystreamKey& key,
             int stages) {
  for (std::size_t start = 0; start < size; start += chaos::kBlockBytes, ++block) {
    auto orbits = chaos::seedBlock<chaos::OneLane>(key, static_cast<std::uint32_t>(block),
                                                   static_cast<std::uint32_t>(block >> 32));
    const std::size_t count = std::min<std::size_t>(chaos::kBlockBytes, size - start);
    std::uint32_t words[16] = {};
    std::memcpy(words, bytes + start, count);
    orbits.xorKeystreams(words, (stages & kLorenz) != 0, (stages & kLogistic) != 0);
    std::memcpy(bytes + start, words, count);
  }
}

/// Blocks are numbered by band, as in the cipher. Rows longer than it takes get more blocks a band.
void xorKeystreams(Image& image, const chaos::KeystreamKey& key, int stages) {
  if ((stages & (kLogistic | kLorenz)) == 0) return;
  const std::size_t rowBytes = image.info().rowBytes();
  const std::size_t height = image.info().height;
  const std::size_t bandRows = std::max<std::size_t>(1, kBandBytes / rowBytes);
  const std::size_t bandBlocks =
      std::max<std::size_t>(kBlocksPerBand, (rowBytes + chaos::kBlockBytes - 1) / chaos::kBlockBytes);
  for (std::size_t y = 0; y < height; y += bandRows) {
    xorBand(image.view().row(y), std::min(bandRows, height - y) * rowBytes, y / bandRows * bandBlocks, key,
            stages);
  }
}

void validateCall(ConstImageView from, ImageView to, int stages) {
  validate(from);
  validate(to);
  validateStages(stages);
  if (to.info != from.info)
    throw Error(ErrorCode::BadArgument, "the result must be " + from.info.name() + ", like the image.");
}

}  // namespace

StageKey StageKey::fromSeed(std::uint32_t seed) {
  std::mt19937 random(seed);
  std::array<std::uint32_t, kBytes / 4> words{};
  std::generate(words.begin(), words.end(), [&random] { return static_cast<std::uint32_t>(random()); });
  return fromBytes({words.data(), kBytes});
}

StageKey StageKey::fromBytes(ByteSpan bytes) {
  if (bytes.size != kBytes) {
    throw Error(ErrorCode::BadArgument,
                "a stage key has 36 bytes, and this one has " + std::to_string(bytes.size) + ".");
  }
  StageKey key;
  std::memcpy(&key.permutation, bytes.data, sizeof key.permutation);
  std::memcpy(&key.keystream, bytes.data + sizeof key.permutation, sizeof key.keystream);
  return key;
}

Bytes StageKey::toBytes() const {
  const ByteSpan bytes(this, kBytes);
  return {bytes.begin(), bytes.end()};
}

StageKey StageKey::withBitFlipped(int bit) const {
  if (bit < 0 || bit >= 8 * kBytes) throw Error(ErrorCode::BadArgument, "a stage key has bits 0 to 287.");
  Bytes bytes = toBytes();
  bytes[bit / 8] ^= 1 << bit % 8;
  return fromBytes(bytes);
}

std::vector<int> keyBitsOf(int stages) {
  validateStages(stages);
  std::vector<int> bits;
  for (int bit = 0; bit < 8 * StageKey::kBytes; ++bit) {
    // Each seed of a block feeds the next. Lorenz takes the first three, and the logistic map the last two.
    const int word = bit / 32;
    const int users = word < 4 ? kHenon : kLogistic | (word < 7 ? kLorenz : 0);
    if ((users & stages) != 0) bits.push_back(bit);
  }
  return bits;
}

void applyStages(ConstImageView from, ImageView to, const StageKey& key, int stages) {
  validateCall(from, to, stages);
  Image work = (stages & kHenon) != 0 ? permuted(from, key.permutation, false) : Image::copyOf(from);
  xorKeystreams(work, key.keystream, stages);
  copyImage(work.view(), to);
}

void invertStages(ConstImageView from, ImageView to, const StageKey& key, int stages) {
  validateCall(from, to, stages);
  Image work = Image::copyOf(from);
  xorKeystreams(work, key.keystream, stages);
  if ((stages & kHenon) != 0) work = permuted(work.view(), key.permutation, true);
  copyImage(work.view(), to);
}

}  // namespace chaoscrypt::analysis

// Looks for the trailer under every Reading.
#include "forms/exact/search.hpp"

#include <algorithm>
#include <cstring>

#include "backend/pixel_coding.hpp"
#include "forms/exact/trailer.hpp"
#include "image/float_code.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt {
namespace {

/// How far up the second copy is sought, which bounds the time that an ordinary image takes to refuse.
constexpr std::uint64_t kRowsSearched = 1 << 16;

/// The footer's byte stream under one reading, a byte at a time.
class Stream {
 public:
  Stream(ConstImageView image, const Reading& reading)
      : image_(image),
        reading_(reading),
        sampleBytes_(image.info.format.sampleBytes()),
        code_(FloatCode::of(image.info.format.sample)),
        heldBytes_(image.info.format.isFloat() ? code_.bytes : sampleBytes_ - (reading.widened ? 1 : 0)),
        width_(reading.width(image.info)),
        height_(reading.height(image.info)) {}

  std::uint64_t rows() const { return height_; }
  std::uint64_t rowBytes() const { return width_ * reading_.colours * heldBytes_; }

  bool hasMagicAt(std::uint64_t start) const {
    if (start + kTrailerMagic.size() > rows() * rowBytes()) return false;
    return std::all_of(kTrailerMagic.begin(), kTrailerMagic.end(),
                       [&](std::uint8_t letter) { return at(start++) == letter; });
  }

  std::optional<Chunk> trailerAt(std::uint64_t start) const {
    if (start + sizeof(Chunk) > rows() * rowBytes() || !hasMagicAt(start)) return std::nullopt;
    Chunk chunk;
    for (std::size_t i = 0; i < sizeof chunk; ++i) chunk.bytes()[i] = at(start + i);
    return chunk;
  }

  /// Whether a trailer's pixel format is the one that this reading assumes.
  bool reads(PixelFormat written) const {
    return written.colours() == reading_.colours &&
           written.sample == (reading_.widened ? Sample::U8 : image_.info.format.sample);
  }

 private:
  std::uint8_t at(std::uint64_t offset) const {
    const std::uint64_t sample = offset / heldBytes_;
    const std::uint64_t pixel = sample / reading_.colours;
    const std::uint8_t* bytes = reading_.pixel(image_, pixel % width_, height_ - 1 - pixel / width_) +
                                reading_.channel(sample % reading_.colours) * sampleBytes_;
    if (!image_.info.format.isFloat()) return bytes[reading_.widened ? 1 : offset % heldBytes_];
    return static_cast<std::uint8_t>(code_.decode(loadBytes(bytes, sampleBytes_)) >>
                                     (8 * (offset % heldBytes_)));
  }

  ConstImageView image_;
  Reading reading_;
  std::size_t sampleBytes_;
  FloatCode code_;
  std::uint64_t heldBytes_;  // By one sample.
  std::uint64_t width_;
  std::uint64_t height_;
};

/// `size` is that of the whole image, of which the stream may see only the last rows.
void probe(const Stream& stream, const Reading& reading, std::uint64_t start, const ImageInfo& size,
           TrailerSearch& search) {
  const std::optional<Chunk> chunk = stream.trailerAt(start);
  const int version = chunk ? trailerVersion(*chunk) : 0;
  if (version > kFormatVersion) search.newerVersion = version;
  if (version != kFormatVersion) return;
  const std::optional<Trailer> trailer = decodeTrailer(*chunk);
  if (!trailer || !stream.reads(trailer->image.format)) return;
  const ImageInfo expected = trailer->cipherInfo();
  if (expected.width == reading.width(size) && expected.height == reading.height(size) &&
      (start == 0 || start == FooterMap(*trailer).secondCopy)) {
    search.found = {reading, *trailer};
  } else if (!search.misfit) {
    search.misfit = trailer;
  }
}

}  // namespace

TrailerSearch searchTrailer(ConstImageView image, bool thorough) {
  const std::vector<Reading> readings = Reading::allFor(image.info.format);
  TrailerSearch search;
  for (const Reading& reading : readings) {
    probe(Stream(image, reading), reading, 0, image.info, search);
    if (search.found) return search;
  }
  for (std::size_t i = 0; thorough && i < readings.size(); ++i) {
    const Stream stream(image, readings[i]);
    for (std::uint64_t row = 1; row < std::min(stream.rows(), kRowsSearched); ++row) {
      probe(stream, readings[i], row * stream.rowBytes() + stream.rowBytes() / 2, image.info, search);
      if (search.found) return search;
    }
  }
  return search;
}

int trailerRows(const ImageInfo& image) {
  const std::size_t rowBytes = image.width * PixelCoding::carrier(image.format).heldBytes();
  return std::min(image.height, static_cast<int>((sizeof(Chunk) + rowBytes - 1) / rowBytes));
}

std::optional<Trailer> peekTrailer(ConstImageView lastRows, int imageHeight) {
  const PixelFormat seen = lastRows.info.format;
  Reading reading;
  reading.colours = seen.colours();
  TrailerSearch search;
  probe(Stream(lastRows, reading), reading, 0, {lastRows.info.width, imageHeight, seen}, search);
  if (!search.found || search.found->trailer.image.format.channels() != seen.channels()) return std::nullopt;
  return search.found->trailer;
}

bool holdsMagic(ConstImageView image) {
  const PixelCoding coding = PixelCoding::carrier(image.info.format);
  const std::size_t held = coding.heldBytes();
  const std::size_t width = image.info.width;
  Bytes row(width * held);
  const auto found = [&row] {
    return memmem(row.data(), row.size(), kTrailerMagic.data(), kTrailerMagic.size()) != nullptr;
  };
  const int top = std::max(0, image.info.height - static_cast<int>(kRowsSearched));
  for (int y = image.info.height - 1; y >= top; --y) {
    coding.load(image.row(y), row.data(), held, width);
    if (found()) return true;
    if (image.info.format.colours() != 3) continue;
    for (std::uint8_t* pixel = row.data(); pixel != row.data() + row.size(); pixel += held) {
      std::swap_ranges(pixel, pixel + held / 3, pixel + held / 3 * 2);
    }
    if (found()) return true;
  }
  return false;
}

}  // namespace chaoscrypt

// Undoes a Reading.
#include "forms/exact/search.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt {
namespace {

constexpr const char* kAlphaDropped =
    "its alpha channel was removed, though the picture had transparent pixels";
constexpr const char* kAlphaAdded = "transparency was added";
constexpr const char* kColourAdded =
    "the gray image was stored in colour and then edited or colour-converted";
constexpr const char* kFineDetail =
    "the 8-bit image was widened to 16 bits and then edited or colour-converted";

/// Rewrites rows, from samples of type Seen to samples of type Written.
template <class Seen, class Written>
class RowRewriter {
 public:
  RowRewriter(ConstImageView seen, const Reading& reading, PixelFormat written)
      : seen_(seen),
        reading_(reading),
        seenChannels_(seen.info.format.channels()),
        seesAlpha_(seenChannels_ % 2 == 0 && reading.colours != 4),
        writesAlpha_(written.hasAlpha()),
        opaque_(static_cast<Written>(written.fullScale())) {}

  bool seesAlpha() const { return seesAlpha_; }

  const char* rewrite(std::size_t y, std::uint8_t* out) const {
    const int width = reading_.width(seen_.info);
    const std::uint8_t* const first = reading_.pixel(seen_, 0, y);
    const std::ptrdiff_t step = width > 1 ? reading_.pixel(seen_, 1, y) - first : 0;
    const char* loss = nullptr;
    for (std::ptrdiff_t x = 0; x < width; ++x) {
      const auto sample = [&, pixel = first + x * step](std::size_t channel) {
        return narrow(loadWord<Seen>(pixel + channel * sizeof(Seen)), loss);
      };
      for (std::size_t c = 0; c < reading_.colours; ++c, out += sizeof(Written))
        storeWord(out, sample(reading_.channel(c)));
      if (reading_.colours == 1 && seenChannels_ >= 3 && (sample(0) != sample(1) || sample(0) != sample(2)))
        loss = kColourAdded;
      const Written alpha = seesAlpha_ ? sample(seenChannels_ - 1) : opaque_;
      if (writesAlpha_) {
        storeWord(out, alpha);
        out += sizeof(Written);
      } else if (alpha != opaque_) {
        loss = kAlphaAdded;
      }
    }
    return loss;
  }

 private:
  /// Tools widen by repeating the byte, or by shifting it. libvips repeats its lowest bit.
  static Written narrow(Seen value, const char*& loss) {
    if constexpr (sizeof(Seen) == sizeof(Written)) {
      return value;
    } else {
      const auto high = static_cast<Written>(value >> 8);
      const auto low = static_cast<Written>(value);
      if (low != high && low != 0 && low != (high & 1) * 0xff) loss = kFineDetail;
      return high;
    }
  }

  ConstImageView seen_;
  Reading reading_;
  std::size_t seenChannels_;
  bool seesAlpha_;
  bool writesAlpha_;
  Written opaque_;
};

template <class Seen, class Written>
const char* rewriteRows(ConstImageView seen, const FoundTrailer& found, ImageView written, int threads) {
  const RowRewriter<Seen, Written> rewriter(seen, found.reading, written.info.format);
  std::atomic<const char*> loss{nullptr};
  forEachRow(written.info, threads, [&](std::size_t y) {
    if (const char* lost = rewriter.rewrite(y, written.row(y))) loss = lost;
  });
  if (written.info.format.hasAlpha() && !rewriter.seesAlpha() && !found.trailer.opaque) return kAlphaDropped;
  return loss;
}

}  // namespace

bool isAsWritten(const ImageInfo& seen, const FoundTrailer& found) {
  const Reading& reading = found.reading;
  return !reading.transposed && !reading.flippedX && !reading.flippedY && !reading.swapped &&
         !reading.widened && seen.format.channels() == found.trailer.image.format.channels();
}

const char* rearrange(ConstImageView seen, const FoundTrailer& found, ImageView written, int threads) {
  if (found.reading.widened) return rewriteRows<std::uint16_t, std::uint8_t>(seen, found, written, threads);
  return withSampleWord(seen.info.format.sampleBytes(), [&](auto word) {
    return rewriteRows<decltype(word), decltype(word)>(seen, found, written, threads);
  });
}

}  // namespace chaoscrypt

#include "backend/pixel_coding.hpp"

#include <cstring>
#include <type_traits>

#include "image/float_code.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt {
namespace {

/// Calls `run` with the sample's unsigned type and the number of colours as constants.
template <class Run>
auto withShape(PixelFormat format, Run&& run) {
  return withSampleWord(format.sampleBytes(), [&](auto word) {
    if (format.colours() == 1) return run(word, std::integral_constant<std::size_t, 1>{});
    if (format.colours() == 3) return run(word, std::integral_constant<std::size_t, 3>{});
    return run(word, std::integral_constant<std::size_t, 4>{});
  });
}

}  // namespace

PixelCoding::PixelCoding(PixelFormat format, std::size_t heldBytes)
    : format_(format), pixelBytes_(format.pixelBytes()), heldBytes_(heldBytes) {}

PixelCoding PixelCoding::whole(PixelFormat format) {
  return {format, format.pixelBytes()};
}

PixelCoding PixelCoding::colours(PixelFormat format) {
  return {format, format.colours() * format.sampleBytes()};
}

PixelCoding PixelCoding::carrier(PixelFormat format) {
  if (!format.isFloat()) return colours(format);
  return {format, format.colours() * FloatCode::of(format.sample).bytes};
}

void PixelCoding::store(const std::uint8_t* bytes, std::size_t step, std::uint8_t* pixels,
                        std::size_t count) const {
  if (isWhole()) {
    std::memcpy(pixels, bytes, count * pixelBytes_);
    return;
  }
  const bool coded = heldBytes_ < colourBytes();
  const bool alpha = format_.hasAlpha();
  const FloatCode code = FloatCode::of(format_.sample);
  withShape(format_,
            [=, pixelBytes = pixelBytes_, opaque = format_.fullScale()](auto word, auto colours) mutable {
              using Word = decltype(word);
              for (; count > 0; --count, bytes += step, pixels += pixelBytes) {
                if (!coded) std::memcpy(pixels, bytes, colours * sizeof(Word));
                for (std::size_t c = 0; coded && c < colours; ++c) {
                  storeWord(pixels + c * sizeof(Word),
                            static_cast<Word>(code.encode(loadBytes(bytes + c * code.bytes, code.bytes))));
                }
                if (alpha) storeWord(pixels + colours * sizeof(Word), static_cast<Word>(opaque));
              }
            });
}

bool PixelCoding::load(const std::uint8_t* pixels, std::uint8_t* bytes, std::size_t step,
                       std::size_t count) const {
  if (isWhole()) {
    std::memcpy(bytes, pixels, count * pixelBytes_);
    return true;
  }
  const bool coded = heldBytes_ < colourBytes();
  const bool alpha = format_.hasAlpha();
  const FloatCode code = FloatCode::of(format_.sample);
  return withShape(
      format_, [=, pixelBytes = pixelBytes_, opaque = format_.fullScale()](auto word, auto colours) mutable {
        using Word = decltype(word);
        std::uint64_t differences = 0;
        for (; count > 0; --count, bytes += step, pixels += pixelBytes) {
          if (!coded) std::memcpy(bytes, pixels, colours * sizeof(Word));
          for (std::size_t c = 0; coded && c < colours; ++c) {
            const auto sample = loadWord<Word>(pixels + c * sizeof(Word));
            const std::uint64_t k = code.decode(sample);
            differences |= code.encode(k) ^ sample;
            storeBytes(bytes + c * code.bytes, k, code.bytes);
          }
          if (alpha) differences |= loadWord<Word>(pixels + colours * sizeof(Word)) ^ opaque;
        }
        return differences == 0;
      });
}

}  // namespace chaoscrypt

// Writes JPEG.
#include <array>
#include <cstring>
#include <limits>

#include "imageio/encoder.hpp"
#include "imageio/jpeg/libjpeg.hpp"

namespace chaoscrypt::imageio {
namespace {

/// Collects what libjpeg writes.
struct Destination : jpeg_destination_mgr {
  Destination() : jpeg_destination_mgr{} {
    init_destination = [](j_compress_ptr jpeg) { static_cast<Destination*>(jpeg->dest)->grow(); };
    empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
      static_cast<Destination*>(jpeg->dest)->grow();
      return TRUE;
    };
    term_destination = [](j_compress_ptr) {};
  }
  void grow() {
    const std::size_t used = bytes.size();
    bytes.resize(2 * used + (1 << 16));
    next_output_byte = &bytes[used];
    free_in_buffer = bytes.size() - used;
  }

  Bytes bytes;
};

/// To 8 bits, on white.
template <class Word>
void flatten(const std::uint8_t* pixel, PixelFormat format, Bytes& row) {
  constexpr std::uint64_t kFull = std::numeric_limits<Word>::max();
  const std::size_t colours = format.colours();
  const std::size_t pixelBytes = format.pixelBytes();
  for (std::size_t at = 0; at < row.size(); at += colours, pixel += pixelBytes) {
    std::array<Word, 4> samples{};
    std::memcpy(samples.data(), pixel, pixelBytes);
    const std::uint64_t alpha = format.hasAlpha() ? samples[colours] : kFull;
    for (std::size_t c = 0; c < colours; ++c)
      row[at + c] =
          ((samples[c] * alpha + kFull * (kFull - alpha)) * 255 + kFull * kFull / 2) / (kFull * kFull);
  }
}

}  // namespace

void writeJpeg(DraftFile& file, ConstImageView image, int quality, std::string_view mark) {
  if (std::max(image.info.width, image.info.height) > JPEG_MAX_DIMENSION) {
    throw FileError(file.name(),
                    "JPEG's limit for a side is " + std::to_string(JPEG_MAX_DIMENSION) +
                        " pixels. Write .png, or scale the picture down.",
                    ErrorCode::BadArgument, Remedy::ScaleBeforeSending);
  }
  Destination destination;
  Libjpeg<jpeg_compress_struct> jpeg([&file](int, bool, const std::string& message) {
    throw FileError(file.name(), "cannot be written: " + message + ".");
  });
  jpeg_create_compress(&jpeg);
  const PixelFormat format = image.info.format;
  jpeg.dest = &destination;
  jpeg.image_width = image.info.width;
  jpeg.image_height = image.info.height;
  jpeg.input_components = static_cast<int>(format.colours());
  jpeg.in_color_space = format.colours() == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.optimize_coding = TRUE;
  if (quality >= 90) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&jpeg, TRUE);
  if (!mark.empty())
    jpeg_write_marker(&jpeg, JPEG_COM, ByteSpan(mark).data, static_cast<unsigned>(mark.size()));

  const bool plain = format.sample == Sample::U8 && !format.hasAlpha();
  Bytes row(image.info.width * format.colours());
  for (int y = 0; y < image.info.height; ++y) {
    if (!plain)
      (format.sample == Sample::U8 ? flatten<std::uint8_t> : flatten<std::uint16_t>)(image.row(y), format,
                                                                                     row);
    JSAMPROW samples = plain ? const_cast<JSAMPROW>(image.row(y)) : row.data();
    jpeg_write_scanlines(&jpeg, &samples, 1);
  }
  jpeg_finish_compress(&jpeg);
  file.writeVerified({destination.bytes.data(), destination.bytes.size() - destination.free_in_buffer});
}

}  // namespace chaoscrypt::imageio

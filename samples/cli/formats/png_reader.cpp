#include "formats/png_reader.hpp"

#include <png.h>

#include "formats/exif.hpp"
#include "formats/png_chunks.hpp"
#include "formats/png_inflater.hpp"
#include "formats/png_metadata.hpp"

namespace chaoscrypt::cli {
namespace {

/// Its errors are exceptions, which pass through libpng's frames in place of its longjmp.
class Libpng {
 public:
  explicit Libpng(const InputFile& file)
      : file_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {}
  Libpng(const Libpng&) = delete;
  Libpng& operator=(const Libpng&) = delete;
  ~Libpng() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Reads up to the pixels, and returns what they will come as.
  ImageInfo open(bool lenient) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
    png_set_compression_buffer_size(png_, 1 << 17);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but tRNS.
    if (lenient) {
      png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
      png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    }
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_swap(png_);
    passes_ = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    return {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_)),
            {png_get_bit_depth(png_, info_) == 16 ? Sample::U16 : Sample::U8,
             static_cast<Layout>(png_get_channels(png_, info_))}};
  }

  void readRows(const ImageInfo& info, const RowSink& sink) {
    sink.start(info);
    Image rows({info.width, passes_ > 1 ? info.height : 1, info.format});
    for (int pass = 1; pass <= passes_; ++pass) {
      for (int y = 0; y < info.height; ++y) {
        std::uint8_t* const row = rows.view().row(passes_ > 1 ? y : 0);
        png_read_row(png_, row, nullptr);
        if (pass == passes_) sink.row(y, row);
      }
    }
    png_read_end(png_, nullptr);
  }

 private:
  [[noreturn]] static void fail(png_structp png, png_const_charp message) {
    refuseCorrupt(static_cast<Libpng*>(png_get_error_ptr(png))->file_, message);
  }

  static void supply(png_structp png, png_bytep bytes, std::size_t count) {
    Libpng& self = *static_cast<Libpng*>(png_get_io_ptr(png));
    if (!self.file_.holds(self.offset_, count)) refuseTruncated(self.file_);
    self.file_.read(self.offset_, bytes, count);
    self.offset_ += count;
  }

  const InputFile& file_;
  std::uint64_t offset_ = 0;
  png_structp png_;
  png_infop info_;
  int passes_ = 1;
};

}  // namespace

Description decodePng(const InputFile& file, const RowSink& sink, PngReading reading) {
  const PngLayout layout = PngLayout::of(file);
  const PngHeader& header = layout.header;
  if (layout.find("acTL") != nullptr)
    refuseUnsupported(file, "is animated, and only one frame would be kept");
  sink.admit(header.width, header.height);
  // Deflate gives at most 1032 bytes for one, and libpng clears a row's memory before it reads any.
  if (header.rowBytes() / 1032 * header.height > layout.pixelDataBytes)
    refuseCorrupt(file, "it has too little data for its size");

  Libpng libpng(file);
  const ImageInfo info = libpng.open(reading == PngReading::Lenient);
  if (reading != PngReading::Fast || !inflatePlainPng(file, layout, info, sink)) libpng.readRows(info, sink);

  Description description;
  if (reading == PngReading::Fast) description.metadata = readPngMetadata(file, layout);
  description.orientation = exifOrientation(description.metadata);
  return description;
}

}  // namespace chaoscrypt::cli

// Reads PNG with libpng.
#include <png.h>

#include "imageio/deflate.hpp"
#include "imageio/metadata/exif.hpp"
#include "imageio/png/chunks.hpp"
#include "imageio/png/inflater.hpp"
#include "imageio/png/metadata.hpp"

namespace chaoscrypt::imageio {
namespace {

/// Its errors are exceptions, which pass through libpng's frames in place of its longjmp.
class Libpng {
 public:
  explicit Libpng(const InputFile& file)
      : file_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, warn)),
        info_(png_create_info_struct(png_)) {}
  Libpng(const Libpng&) = delete;
  Libpng& operator=(const Libpng&) = delete;
  ~Libpng() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Reads up to the pixels, and returns what they will come as.
  ImageInfo open() {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
    png_set_compression_buffer_size(png_, 1 << 17);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but tRNS.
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

  bool warned() const { return warned_; }

 private:
  [[noreturn]] static void fail(png_structp png, png_const_charp message) {
    requireNoShortage();
    refuseCorrupt(static_cast<Libpng*>(png_get_error_ptr(png))->file_, message);
  }

  static void warn(png_structp png, png_const_charp /*message*/) {
    static_cast<Libpng*>(png_get_error_ptr(png))->warned_ = true;
  }

  static void supply(png_structp png, png_bytep bytes, std::size_t count) {
    Libpng& self = *static_cast<Libpng*>(png_get_io_ptr(png));
    if (!self.file_.holds(self.offset_, count)) refuseTruncated(self.file_);
    self.file_.read(self.offset_, bytes, count);
    self.offset_ += count;
  }

  const InputFile& file_;
  std::uint64_t offset_ = 0;
  bool warned_ = false;
  png_structp png_;
  png_infop info_;
  int passes_ = 1;
};

/// libpng only warns of a stream whose checksum fails, and of transparency whose CRC does. Its other warnings
/// are about what every viewer passes over.
void requireChecksums(const InputFile& file, const PngLayout& layout) {
  Bytes stream;
  for (const PngChunk& chunk : layout.chunks) {
    if (chunk.type != "IDAT" && chunk.type != "tRNS") continue;
    const Bytes data = file.bytesAt(chunk.offset, chunk.size);
    if (!passesCrc(file, chunk, data.data()))
      refuseCorrupt(file, "its " + chunk.type + " chunk fails its CRC");
    if (chunk.type == "IDAT") stream.insert(stream.end(), data.begin(), data.end());
  }
  if (!passesAdler(stream, (layout.header.rowBytes() + 2) * layout.header.height))
    refuseCorrupt(file, "its pixels fail their checksum");
}

}  // namespace

Description decodePng(const InputFile& file, const RowSink& sink, Decoding decoding) {
  if (decoding == Decoding::Salvage) return salvagePng(file, sink);
  const PngLayout layout = PngLayout::of(file);
  const PngHeader& header = layout.header;
  if (layout.find("acTL") != nullptr) refuseAnimated(file);
  sink.admit(header.width, header.height);
  // Deflate gives at most 1032 bytes for one, and libpng clears a row's memory before it reads any.
  if (header.rowBytes() / 1032 * header.height > layout.pixelDataBytes)
    refuseCorrupt(file, "it has too little data for its size");

  Libpng libpng(file);
  const ImageInfo info = libpng.open();
  if (decoding != Decoding::Whole || !inflatePlainPng(file, layout, info, sink)) libpng.readRows(info, sink);
  if (libpng.warned()) requireChecksums(file, layout);

  Description description = decoding == Decoding::Whole ? readPngMetadata(file, layout) : Description();
  description.orientation = exifOrientation(description.metadata);
  return description;
}

}  // namespace chaoscrypt::imageio

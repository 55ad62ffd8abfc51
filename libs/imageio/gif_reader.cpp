// Reads a GIF of one frame.
#include <gif_lib.h>

#include <array>
#include <memory>

#include "imageio/decoder.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {
namespace {

class GifDecoder {
 public:
  explicit GifDecoder(const InputFile& file) : file_(file), bytes_(file.contents()) {
    int error = 0;
    gif_.reset(DGifOpen(this, supply, &error));
    if (!gif_) refuse(error);
  }

  Description decode(const RowSink& sink) {
    bool seen = false;
    for (GifRecordType record{};
         check(DGifGetRecordType(gif_.get(), &record)), record != TERMINATE_RECORD_TYPE;) {
      if (record == EXTENSION_RECORD_TYPE) {
        readExtension();
      } else {
        if (std::exchange(seen, true)) refuseAnimated(file_);
        readFrame(sink);
      }
    }
    if (!seen) refuseCorrupt(file_, "it holds no picture");
    return std::move(description_);
  }

 private:
  static int supply(GifFileType* gif, GifByteType* to, int wanted) {
    GifDecoder& self = *static_cast<GifDecoder*>(gif->UserData);
    const std::size_t count = std::min<std::size_t>(wanted, self.bytes_.size() - self.offset_);
    std::copy_n(self.bytes_.data() + self.offset_, count, to);
    self.offset_ += count;
    return static_cast<int>(count);
  }

  [[noreturn]] void refuse(int error) const {
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM) throw std::bad_alloc();
    requireNoShortage();
    const char* const detail = GifErrorString(error);
    refuseCorrupt(file_, detail != nullptr ? detail : "its pixels do not decode");
  }
  void check(int result) const {
    if (result != GIF_OK) refuse(gif_->Error);
  }

  /// Each block starts with its length.
  void readExtension() {
    int code = 0;
    GifByteType* block = nullptr;
    Bytes data;
    for (check(DGifGetExtension(gif_.get(), &code, &block)); block != nullptr;
         check(DGifGetExtensionNext(gif_.get(), &block)))
      data.insert(data.end(), block + 1, block + 1 + block[0]);
    if (code == GRAPHICS_EXT_FUNC_CODE) {
      transparent_ = data.size() == 4 && (data[0] & 1) != 0 ? data[3] : -1;
    } else if (startsWith(data, "ICCRGBG1012")) {
      setBlock(description_.metadata, kIcc, withoutPrefix(data, "ICCRGBG1012"));
    } else if (code == COMMENT_EXT_FUNC_CODE
                   ? !addText(description_.metadata, "Comment", ByteSpan(data).text())
                   : !startsWith(data, "NETSCAPE") && !startsWith(data, "ImageMagick")) {
      description_.leaveOut("XMP or other data of its writer's");
    }
  }

  void readFrame(const RowSink& sink) {
    check(DGifGetImageDesc(gif_.get()));
    const GifImageDesc& frame = gif_->Image;
    sink.admit(frame.Width, frame.Height);
    const int width = std::max(gif_->SWidth, frame.Left + frame.Width);
    const int height = std::max(gif_->SHeight, frame.Top + frame.Height);
    sink.admit(width, height);
    const ColorMapObject* const palette = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (palette == nullptr) refuse(D_GIF_ERR_NO_COLOR_MAP);
    const bool alpha = transparent_ >= 0 || frame.Width < width || frame.Height < height;
    Image image({width, height, {Sample::U8, alpha ? Layout::Rgba : Layout::Rgb}});
    const ImageView pixels = image.view();
    std::fill_n(pixels.data, pixels.stride * height, 0);

    Bytes indices(frame.Width);
    const std::size_t channels = alpha ? 4 : 3;
    const auto readRows = [&](int first, int step) {
      for (int y = first; y < frame.Height; y += step) {
        check(DGifGetLine(gif_.get(), indices.data(), frame.Width));
        std::uint8_t* pixel = pixels.at(frame.Left, frame.Top + y);
        for (const int index : indices) {
          const GifColorType colour = index < palette->ColorCount ? palette->Colors[index] : GifColorType{};
          const std::array<std::uint8_t, 4> rgba{colour.Red, colour.Green, colour.Blue,
                                                 static_cast<std::uint8_t>(index == transparent_ ? 0 : 255)};
          pixel = std::copy_n(rgba.begin(), channels, pixel);
        }
      }
    };
    readRows(0, frame.Interlace ? 8 : 1);
    for (int first = 4; frame.Interlace && first > 0; first /= 2) readRows(first, 2 * first);
    sink.take(pixels);
  }

  const InputFile& file_;
  Bytes bytes_;
  std::size_t offset_ = 0;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{
      nullptr, [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }};
  int transparent_ = -1;
  Description description_;
};

}  // namespace

Description decodeGif(const InputFile& file, const RowSink& sink) {
  return GifDecoder(file).decode(sink);
}

}  // namespace chaoscrypt::imageio

// Frames whose planes lie apart, seen as one image. docs/pipelines.md gives the layouts.
#pragma once

#include <vector>

#include "chaoscrypt/host_device.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The 4:2:0 layouts. Which chroma sample comes first plays no part, so NV21 is Nv12 and YV12 is I420.
enum class Yuv { Nv12, I420, P010 };

/// An image, or a 4:2:0 frame as the gray image that its planes make when joined: the luma rows, then the
/// chroma rows, which in I420 lie two side by side. The cipher sees only that image.
template <class Byte>
struct BasicFrameView {
  ImageInfo info;
  int planes = 1;
  Byte* data[3]{};
  std::size_t stride[3]{};

  BasicFrameView() = default;
  template <class Other>
  BasicFrameView(const BasicImageView<Other>& image)
      : info(image.info), data{image.data}, stride{image.stride} {}
  template <class Other>
  BasicFrameView(const BasicFrameView<Other>& other)
      : info(other.info),
        planes(other.planes),
        data{other.data[0], other.data[1], other.data[2]},
        stride{other.stride[0], other.stride[1], other.stride[2]} {}

  BasicImageView<Byte> plane(int i) const {
    if (planes == 1) return {info, data[0], stride[0]};
    const int width = i > 0 && planes == 3 ? info.width / 2 : info.width;
    return {{width, info.height / 3 * (i == 0 ? 2 : 1), info.format}, data[i], stride[i]};
  }

  struct Piece {
    Byte* data;
    std::size_t size;
  };

  /// As many as lie together of `size` bytes, from this byte of the image's row `y` on.
  CHAOSCRYPT_SHARED Piece piece(std::size_t byte, std::size_t y, std::size_t size) const {
    const std::size_t chromaRows = info.height / 3;
    if (planes == 1 || y < 2 * chromaRows) return {data[0] + y * stride[0] + byte, size};
    y -= 2 * chromaRows;
    if (planes == 2) return {data[1] + y * stride[1] + byte, size};
    const std::size_t half = info.width / 2;
    const std::size_t row = 2 * y + (byte < half ? 0 : 1);
    const std::size_t x = byte < half ? byte : byte - half;
    Byte* const start =
        row < chromaRows ? data[1] + row * stride[1] : data[2] + (row - chromaRows) * stride[2];
    return {start + x, size < half - x ? size : half - x};
  }

  /// Calls `visit(data, size)` for all of those bytes.
  template <class Visit>
  void forEachPiece(std::size_t byte, std::size_t y, std::size_t size, Visit&& visit) const {
    for (const std::size_t end = byte + size; byte < end;) {
      const Piece next = piece(byte, y, end - byte);
      visit(next.data, next.size);
      byte += next.size;
    }
  }
};
using FrameView = BasicFrameView<std::uint8_t>;
using ConstFrameView = BasicFrameView<const std::uint8_t>;

/// Takes the joined image; or luma and interleaved chroma; or, for I420, luma and two chroma planes. Throws
/// BadArgument unless they have the layout's types and sizes, and the picture's sides are even.
FrameView yuvFrame(Yuv layout, const std::vector<ImageView>& planes);
/// The luma plane's size and type, for the joined image's.
inline ImageInfo lumaOf(const ImageInfo& joined) {
  return {joined.width, joined.height / 3 * 2, joined.format};
}
/// The joined image's region for one of the picture: that, grown to whole chroma samples, and those samples.
Region withChroma(Yuv layout, const Region& picture);

/// Lets code that serves both directions stand on constant memory, which it then only reads.
FrameView forReading(const ConstFrameView& view);
/// Same only if every plane is.
Overlap overlapOfFrames(const ConstFrameView& a, const ConstFrameView& b);

}  // namespace chaoscrypt

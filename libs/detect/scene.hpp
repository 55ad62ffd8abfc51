// What a finder looks at: a picture or a video frame, on the host or on a GPU.
#pragma once

#include <variant>
#include <vector>

#include "chaoscrypt/frame.hpp"

struct CUstream_st;

namespace chaoscrypt::detect {

enum class YuvMatrix { Bt601, Bt709, Bt2020 };

/// A 4:2:0 frame as a decoder gives it. An odd side's last chroma sample serves one pixel.
struct YuvView {
  Yuv layout = Yuv::I420;
  int width = 0;
  int height = 0;
  const std::uint8_t* data[3]{};  ///< Y, U and V; or Y and pairs of U and V. P010 is little-endian.
  std::size_t stride[3]{};
  YuvMatrix matrix = YuvMatrix::Bt709;
  bool fullRange = false;
  bool vFirst = false;  ///< V comes before U, as in YV12 and NV21.
};

inline int planeCount(const YuvView& frame) {
  return frame.layout == Yuv::I420 ? 3 : 2;
}

/// As a gray image of its bytes.
inline ConstImageView planeOf(const YuvView& frame, int plane) {
  const int samples = plane == 0 ? frame.width : (frame.width + 1) / 2 * (frame.layout == Yuv::I420 ? 1 : 2);
  return {{samples * (frame.layout == Yuv::P010 ? 2 : 1),
           plane == 0 ? frame.height : (frame.height + 1) / 2,
           {Sample::U8, Layout::Gray}},
          frame.data[plane],
          frame.stride[plane]};
}

/// The pixels are upright, and someone else owns them.
struct Scene {
  Scene(ConstImageView picture) : pixels(picture) {}
  Scene(ImageView picture) : pixels(picture) {}
  Scene(const YuvView& frame) : pixels(frame) {}

  /// Of the picture, or of the 8-bit BGR that the frame shows.
  ImageInfo info() const {
    const auto* const frame = std::get_if<YuvView>(&pixels);
    return frame ? ImageInfo{frame->width, frame->height, {Sample::U8, Layout::Bgr}}
                 : std::get<ConstImageView>(pixels).info;
  }

  std::variant<ConstImageView, YuvView> pixels;
  /// They lie in the memory of the thread's current GPU. A picture there must pass isPlainEightBit().
  bool onDevice = false;
  /// For those, the search follows what has been queued on this stream. Null is the default stream.
  CUstream_st* stream = nullptr;

  // A finder may pass over these two.
  /// Lowers FindSettings::maxScale for this scene. With 0, only `expected` is searched.
  double maxScale = 2;
  /// Where things were a moment ago. Each place gets a close look, however small the scale is.
  std::vector<Rect> expected;
};

/// Whether it is 8-bit gray, RGB or BGR, with or without alpha.
inline bool isPlainEightBit(PixelFormat format) {
  return format.sample == Sample::U8 && format.layout != Layout::Cmyk;
}

/// Throws BadArgument unless the scene has pixels, and strides that hold them.
void validate(const Scene& scene);

/// The picture of a scene on the host. A frame is converted to 8-bit BGR in `converted`.
ConstImageView pictureOf(const Scene& scene, Image& converted);

}  // namespace chaoscrypt::detect

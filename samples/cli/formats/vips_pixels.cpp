#include "formats/vips_pixels.hpp"

#include "formats/vips_library.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::cli {
namespace {

/// `operation` is given the place for its result, and returns libvips's status.
template <class Operation>
VipsPointer<VipsImage> resultOf(Operation operation) {
  VipsImage* result = nullptr;
  if (operation(&result) != 0) throw Error(ErrorCode::System, "libvips failed: " + takeVipsError() + ".");
  return VipsPointer<VipsImage>(result);
}

VipsPointer<VipsImage> wrap(ConstImageView image) {
  startVips();
  const ImageInfo& info = image.info;
  const bool wide = info.format.sample == Sample::U16;
  VipsPointer<VipsImage> wrapped(vips_image_new_from_memory(
      image.data, info.rowBytes() * info.height, info.width, info.height,
      static_cast<int>(info.format.channels()), wide ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR));
  if (!wrapped) throw Error(ErrorCode::System, "libvips failed: " + takeVipsError() + ".");
  if (info.format.colours() == 1) {
    wrapped->Type = wide ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
  } else {
    wrapped->Type = wide ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
  }
  return wrapped;
}

}  // namespace

Image scaledDown(ConstImageView image, int width, int height) {
  const bool alpha = image.info.format.hasAlpha();
  VipsPointer<VipsImage> work = wrap(image);
  const VipsBandFormat format = work->BandFmt;
  // Otherwise the colour under transparent pixels would run into their neighbours.
  if (alpha) work = resultOf([&](VipsImage** out) { return vips_premultiply(work.get(), out, nullptr); });
  work = resultOf([&](VipsImage** out) {
    return vips_resize(work.get(), out, static_cast<double>(width) / image.info.width, "vscale",
                       static_cast<double>(height) / image.info.height, "gap", 0.0, nullptr);
  });
  if (alpha) {
    work = resultOf([&](VipsImage** out) { return vips_unpremultiply(work.get(), out, nullptr); });
    work = resultOf(
        [&](VipsImage** out) { return vips_round(work.get(), out, VIPS_OPERATION_ROUND_RINT, nullptr); });
    work = resultOf([&](VipsImage** out) { return vips_cast(work.get(), out, format, nullptr); });
  }
  Image result({width, height, image.info.format});
  if (work->Xsize != width || work->Ysize != height ||
      vips_image_write(work.get(), wrap(result.view()).get()) != 0)
    throw Error(ErrorCode::System, "cannot be scaled to " + result.info().name() + ". " + takeVipsError());
  return result;
}

void writeJpeg(OutputFile& file, ConstImageView image, int quality) {
  constexpr int kLongestSide = 65500;
  if (std::max(image.info.width, image.info.height) > kLongestSide) {
    throw Failure(Status::Usage, file.name() + ": JPEG's limit for a side is " +
                                     std::to_string(kLongestSide) +
                                     " pixels. Write .png, or give --max-side.");
  }
  VipsPointer<VipsImage> work = wrap(image);
  if (image.info.format.sample == Sample::U16) {
    const auto space = image.info.format.colours() == 1 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
    work = resultOf([&](VipsImage** out) { return vips_colourspace(work.get(), out, space, nullptr); });
  }
  const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> white(
      VIPS_AREA(vips_array_double_newv(1, 255.0)), vips_area_unref);
  void* bytes = nullptr;
  std::size_t size = 0;
  if (vips_jpegsave_buffer(work.get(), &bytes, &size, "Q", quality, "strip", TRUE, "optimize_coding", TRUE,
                           "background", white.get(), nullptr) != 0) {
    throw Failure(Status::InputOutput, file.name() + ": cannot be written: " + takeVipsError() + ".");
  }
  const std::unique_ptr<void, decltype(&g_free)> owner(bytes, g_free);
  file.writeVerified({bytes, size});
}

}  // namespace chaoscrypt::cli

#include "image_file.hpp"

#include <vips/vips8>

#include <filesystem>

#include "failure.hpp"

namespace chaoscrypt::cli {
namespace {

constexpr std::pair<VipsBandFormat, Sample> kSamples[] = {
    {VIPS_FORMAT_UCHAR, Sample::U8},  {VIPS_FORMAT_CHAR, Sample::S8},   {VIPS_FORMAT_USHORT, Sample::U16},
    {VIPS_FORMAT_SHORT, Sample::S16}, {VIPS_FORMAT_UINT, Sample::U32},  {VIPS_FORMAT_INT, Sample::S32},
    {VIPS_FORMAT_FLOAT, Sample::F32}, {VIPS_FORMAT_DOUBLE, Sample::F64}};

VipsInterpretation interpretationOf(PixelFormat format) {
  if (format.layout == Layout::Cmyk) return VIPS_INTERPRETATION_CMYK;
  if (format.sample == Sample::U16)
    return format.colours() == 1 ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
  return format.colours() == 1 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
}

}  // namespace

Image readImage(const std::string& path) try {
  const vips::VImage file =
      vips::VImage::new_from_source(vips::VSource::new_from_file(path.c_str()), "fail_on=truncated")
          .autorot();
  for (const auto& [band, sample] : kSamples) {
    if (band != file.format() || file.bands() > 4) continue;
    const Layout layout =
        file.interpretation() == VIPS_INTERPRETATION_CMYK ? Layout::Cmyk : static_cast<Layout>(file.bands());
    Image image({file.width(), file.height(), {sample, layout}});
    file.write(vips::VImage::new_from_memory(image.view().data, image.info().rowBytes() * file.height(),
                                             file.width(), file.height(), file.bands(), band));
    return image;
  }
  throw Failure(Status::InputOutput, path + ": its pixel type is not supported.");
} catch (const vips::VError& error) {
  throw Failure(Status::InputOutput, path + ": cannot be read as an image: " + error.what());
}

void writeImage(ConstImageView image, OutputFile& file, bool compress) try {
  const ImageInfo& info = image.info;
  VipsBandFormat format = VIPS_FORMAT_NOTSET;
  for (const auto& [band, sample] : kSamples) format = sample == info.format.sample ? band : format;
  const vips::VImage pixels =
      vips::VImage::new_from_memory(const_cast<std::uint8_t*>(image.data), image.stride * info.height,
                                    info.width, info.height, static_cast<int>(info.format.channels()), format)
          .copy(vips::VImage::option()->set("interpretation", interpretationOf(info.format)));
  const vips::VTarget target = vips::VTarget::new_to_descriptor(file.descriptor());
  const std::string extension = std::filesystem::path(file.path()).extension();
  const bool fitsPng =
      (format == VIPS_FORMAT_UCHAR || format == VIPS_FORMAT_USHORT) && info.format.layout != Layout::Cmyk;
  if (extension == ".png" && fitsPng) {
    pixels.pngsave_target(target,
                          vips::VImage::option()->set("strip", true)->set("compression", compress ? 6 : 0));
  } else if (extension == ".tif" || extension == ".tiff") {
    pixels.tiffsave_target(target, vips::VImage::option()->set("strip", true));
  } else {
    throw Failure(Status::Usage, file.path() + ": this format would change pixels of " + info.format.name() +
                                     ". Write " + (fitsPng ? ".png or " : "") + ".tif.");
  }
} catch (const vips::VError& error) {
  throw Failure(Status::InputOutput, file.path() + ": cannot be written: " + error.what());
}

}  // namespace chaoscrypt::cli

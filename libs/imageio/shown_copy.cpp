#include "imageio/shown_copy.hpp"

#include "imageio/alpha.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/scaling.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::imageio {

Bytes encodeShownCopy(Picture picture, const Region& region, const ShownOptions& options,
                      const std::string& name) {
  const int threads = options.paint.threads;
  const ImageInfo stored = picture.info();
  const bool shrinks = options.maxSide > 0 && std::max(stored.width, stored.height) > options.maxSide;
  Image image;
  if (const std::unique_ptr<DevicePicture> onDevice = std::move(picture.onDevice)) {
    onDevice->paint(region, options.paint);
    if (options.format == OutputFormat::Jpeg && !shrinks) {
      if (Bytes file = encodeJpeg(*onDevice, options.quality, options.metadata, name); !file.empty())
        return file;
    }
    image = onDevice->download();
  } else {
    image = toSrgb(std::move(picture.image), picture.metadata, region, threads);
    paint(image.view(), region, options.paint);
  }

  Attachments metadata = options.metadata;
  const ImageInfo whole = image.info();
  if (shrinks) {
    const ImageInfo smaller = withLongSide(whole, options.maxSide);
    image = scaledDown(image.view(), smaller.width, smaller.height, threads);
    // It prints at the size that it did.
    const double metres = static_cast<double>(std::max(whole.width, whole.height)) / options.maxSide;
    if (const std::optional<Resolution> resolution = resolutionOf(metadata))
      setResolution(metadata, resolution->x, resolution->y, metres);
  }
  // An editor leaves what was erased under alpha 0, where nobody looks for it before publishing.
  for (int y = 0; y < image.info().height && whole.format.hasAlpha(); ++y) {
    changeTranslucent(
        image.view().row(y), image.info(),
        [](std::uint64_t colour, std::uint64_t alpha, std::uint64_t) { return alpha > 0 ? colour : 0; });
  }

  DraftFile file(name);
  if (options.format == OutputFormat::Jpeg) {
    writeJpeg(file, image.view(), options.quality, "", metadata);
  } else {
    writeImage(file, OutputFormat::Png, image.view(), metadata, {INT_MAX, threads});
  }
  return file.readBack().contents();
}

}  // namespace chaoscrypt::imageio

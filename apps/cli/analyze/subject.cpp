#include "analyze/subject.hpp"

#include <algorithm>
#include <utility>

#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/inspect.hpp"

namespace chaoscrypt::apps::cli {
namespace {

bool isOpaque(const analysis::Samples& samples) {
  return samples.info().format.hasAlpha() &&
         analysis::histogram(samples, samples.channels() - 1).back() == samples.pixels();
}

Image withoutAlpha(ConstImageView image) {
  ImageInfo info = image.info;
  info.format.layout = info.format.colours() == 1 ? Layout::Gray : Layout::Rgb;
  const std::size_t kept = info.format.pixelBytes();
  const std::size_t stored = image.info.format.pixelBytes();
  Image result(info);
  for (int y = 0; y < info.height; ++y) {
    std::uint8_t* const row = result.view().row(y);
    for (int x = 0; x < info.width; ++x) std::copy_n(image.row(y) + x * stored, kept, row + x * kept);
  }
  return result;
}

/// The rows above the footer, as they were written. A file's channels are never called BGR.
Image pictureOf(ConstImageView cipher) {
  const Carrier carrier = Carrier::find(cipher, {});
  ConstImageView picture = carrier.picture();
  const bool blueFirst = picture.info.format.isBgr();
  picture.info.format = picture.info.format.withBlueFirst(false);
  Image result = Image::copyOf(picture);
  if (blueFirst) swapRedAndBlue(result.view());
  return result;
}

}  // namespace

Subject::Subject(std::string name, Image image, bool whole)
    : name_(std::move(name)), image_(std::move(image)) {
  // The robust form draws its bytes as waves, so it has no pixels that should be noise.
  if (!whole && isEncrypted(image_.view()) && formOf(image_.view()) == Form::Exact) {
    const Region region = inspect(image_.view()).region;
    image_ = pictureOf(image_.view());
    mask_ = Image({region.imageWidth(), region.imageHeight(), {}});
    region.toMask(mask_.view());
  }
  const ConstImageView mask = mask_.empty() ? ConstImageView{} : std::as_const(mask_).view();
  if (!whole && isOpaque(analysis::Samples(image_.view(), mask))) image_ = withoutAlpha(image_.view());
  samples_ = std::make_unique<analysis::Samples>(image_.view(), mask);
}

std::vector<std::string> Subject::channelNames() const {
  const PixelFormat format = image_.info().format;
  if (format.layout == Layout::Cmyk) return {"cyan", "magenta", "yellow", "black"};
  std::vector<std::string> names{"red", "green", "blue"};
  if (format.colours() == 1) names = {"gray"};
  if (format.hasAlpha()) names.emplace_back("alpha");
  return names;
}

}  // namespace chaoscrypt::apps::cli

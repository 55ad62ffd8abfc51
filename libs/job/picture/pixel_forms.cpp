// The exact and robust forms: what travels with the pixels, and how a robust image is made to fit.
#include <algorithm>

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/region_text.hpp"
#include "chaoscrypt/robust.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/scaling.hpp"
#include "job/picture/hide.hpp"

namespace chaoscrypt::job {
namespace {

using Kind = Notice::Kind;

/// A byte of metadata adds about 10 pixels to the footer. This holds the usual colour profiles.
constexpr std::size_t kMostRobustBlockBytes = 4096;

void trimForRobust(Attachments& metadata, const Region& region, std::vector<std::string>& leftOut) {
  metadata.erase(imageio::kPalette);  // Lossy pixels no longer fit it.
  // A further robust layer cannot lock this one, whose key would then show what that hides.
  if (!region.isWhole() && imageio::removePreviews(metadata))
    leftOut.emplace_back("a thumbnail that shows what is covered");
  for (auto block = metadata.begin(); block != metadata.end();) {
    const bool large = block->second.size() > kMostRobustBlockBytes;
    if (large) leftOut.push_back("its large " + block->first + " block");
    block = large ? metadata.erase(block) : std::next(block);
  }
}

/// Every pixel of the smaller picture to which a covered pixel contributes.
Region scaledRegion(const Region& region, const ImageInfo& to) {
  const auto scale = [](int& start, int& length, std::int64_t from, std::int64_t size) {
    const std::int64_t end =
        std::min(size, ((start + length) * size + from - 1) / from + imageio::kScalingReach);
    start = static_cast<int>(std::max<std::int64_t>(0, start * size / from - imageio::kScalingReach));
    length = static_cast<int>(end - start);
  };
  std::vector<Rect> rects = region.rects();
  for (Rect& rect : rects) {
    scale(rect.x, rect.width, region.imageWidth(), to.width);
    scale(rect.y, rect.height, region.imageHeight(), to.height);
  }
  return Region::Builder::unite(std::move(rects), to.width, to.height);
}

/// Scales the picture and the region down until the cipher image fits. False if it does as it is.
bool shrink(const Encryptor& encryptor, int maxSide, Image& source, EncryptOptions& options) {
  const ImageInfo original = source.info();
  const Region region = *options.region;
  const auto fits = [&](const ImageInfo& picture) {
    options.region = picture == original ? region : scaledRegion(region, picture);
    const ImageInfo cipher = robustCipherInfo(encryptor, picture, options, options.robust);
    return std::max(cipher.width, cipher.height) <= maxSide;
  };
  const int longest = std::max(original.width, original.height);
  if (maxSide == 0 || (longest <= maxSide && fits(original))) return false;
  if (isEncrypted(source.view()))
    throw Error(ErrorCode::BadArgument, "is already encrypted, and scaling it down would destroy that.");

  // No bisection: a narrower picture has a taller footer, so only a middle range of sizes fits.
  int good = std::min(longest - 1, maxSide);
  while (good >= Region::kSnapGrid && !fits(imageio::withLongSide(original, good))) good -= 1 + good / 400;
  if (good < Region::kSnapGrid) {
    throw Error(ErrorCode::BadArgument,
                "the footer leaves no room for the picture. Allow a longer side, or lower the quality.");
  }
  const ImageInfo smaller = imageio::withLongSide(original, good);
  options.region = scaledRegion(region, smaller);
  options.attachments.erase(imageio::kResolution);
  source = imageio::scaledDown(source.view(), smaller.width, smaller.height, options.cpu.threads);
  return true;
}

Bytes sourceAttachment(const Source& source) {
  limits::check(source.file->size(), limits::kAttachmentBytes / 2,
                "the size in bytes of a file that is sealed whole", Remedy::LeaveOutExtras);
  return SealedSource{source.path, source.file->contents()}.encode();
}

}  // namespace

Image encryptPixels(Source& source, const Region& region, const HideOptions& options,
                    const Encryptor& encryptor, int threads, Notices& notices) {
  imageio::Picture& picture = source.picture;
  Image pixels = std::move(picture.image);
  EncryptOptions cipher{region, false, options.scheme, options.context, std::move(picture.metadata), 0, {}};
  cipher.cpu.threads = std::min(threads, threadCount(pixels.info().rowBytes() * pixels.info().height, 0));
  cipher.robust = options.robust;

  const bool robust = options.form == Form::Robust;
  if (robust) trimForRobust(cipher.attachments, region, picture.leftOut);
  if (!picture.leftOut.empty()) {
    const bool keeps = !robust && !options.pixelsOnly && source.file;
    if (keeps) cipher.attachments[kSourceAttachment] = sourceAttachment(source);
    notices.push_back({keeps ? Kind::SealsSource : Kind::LeftOut, picture.leftOut});
  }
  if (!robust) return encryptor.encrypt(pixels.view(), cipher);

  if (!robustSupports(pixels.info().format)) {
    throw Error(ErrorCode::BadArgument,
                "the robust form takes gray or RGB pixels of 8 or 16 bits, and these are " +
                    pixels.info().format.name() + ". Convert the picture first.");
  }
  if (shrink(encryptor, options.maxSide, pixels, cipher))
    notices.push_back({Kind::Scaled, {sidesText(pixels.info().width, pixels.info().height)}});
  RobustResult result = encryptRobust(encryptor, pixels.view(), cipher, options.robust);
  notices.push_back({Kind::Lossy, {}, result.psnr});
  return std::move(result.image);
}

}  // namespace chaoscrypt::job

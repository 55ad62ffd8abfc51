#include "commands/robust_form.hpp"

#include <algorithm>
#include <cmath>

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/region_text.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/scaling.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps::cli {
namespace {

/// A byte of metadata adds about 10 pixels to the footer. This holds the usual colour profiles.
constexpr std::size_t kMostBlockBytes = 4096;

/// Returns the names of the blocks that it took out.
std::string dropLargeBlocks(Attachments& metadata) {
  metadata.erase(imageio::kPalette);  // Lossy pixels no longer fit it.
  std::string names;
  for (auto block = metadata.begin(); block != metadata.end();) {
    const bool large = block->second.size() > kMostBlockBytes;
    if (large) names += (names.empty() ? "" : ", ") + block->first;
    block = large ? metadata.erase(block) : std::next(block);
  }
  return names;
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

std::string lossText(double psnr) {
  if (std::isinf(psnr))
    return "this form is lossy, though these covered pixels fit without loss (PSNR infinite).";
  const long tenths = std::lround(psnr * 10);
  return "this form is lossy: the covered pixels will come back at a PSNR of " + std::to_string(tenths / 10) +
         "." + std::to_string(tenths % 10) + " dB.";
}

}  // namespace

Options RobustForm::options() {
  return {{"robust", nullptr,
           "Make an image that still opens after it is saved as JPEG, and may be one. Lossy: the covered "
           "pixels are "
           "compressed first."},
          {"robust-quality", "N",
           "From 0 to 100, and 50 by default. More loses less, and makes the image taller."},
          {"max-side", "N",
           "Scale down until no side is longer: with --robust the picture, so that a site does not resize "
           "it, and with --veil only what shows."}};
}

std::optional<RobustForm> RobustForm::from(const Arguments& arguments) {
  arguments.depend("robust-quality", "robust");
  arguments.allowOnly(arguments.has("robust") || arguments.has("veil"), {"max-side"}, "--robust or --veil");
  if (!arguments.has("robust")) return std::nullopt;
  if (!haveRobust())
    throw Failure(Status::Usage, "--robust: this build lacks it. Build chaoscrypt with libwebp and libfec.");
  RobustForm form;
  form.robust_.quality =
      static_cast<int>(arguments.integer("robust-quality", 0, 100).value_or(RobustOptions::kDefaultQuality));
  form.maxSide_ = static_cast<int>(arguments.integer("max-side", kRobustMinWidth, limits::kSide).value_or(0));
  return form;
}

bool RobustForm::shrink(const Encryptor& encryptor, Image& source, EncryptOptions& options) const {
  const ImageInfo original = source.info();
  const Region region = *options.region;
  const auto fits = [&](const ImageInfo& picture) {
    options.region = picture == original ? region : scaledRegion(region, picture);
    const ImageInfo cipher = robustCipherInfo(encryptor, picture, options, robust_);
    return std::max(cipher.width, cipher.height) <= maxSide_;
  };
  const int longest = std::max(original.width, original.height);
  if (maxSide_ == 0 || (longest <= maxSide_ && fits(original))) return false;
  if (isEncrypted(source.view()))
    throw Error(ErrorCode::BadArgument,
                "is already encrypted, and scaling it for --max-side would destroy that.");

  // No bisection: a narrower picture has a taller footer, so only a middle range of sizes fits.
  int good = std::min(longest - 1, maxSide_);
  while (good >= Region::kSnapGrid && !fits(imageio::withLongSide(original, good))) good -= 1 + good / 400;
  if (good < Region::kSnapGrid)
    throw Error(ErrorCode::BadArgument,
                "the footer leaves no room for the picture. Raise --max-side, or lower --robust-quality.");
  const ImageInfo smaller = imageio::withLongSide(original, good);
  options.region = scaledRegion(region, smaller);
  options.attachments.erase(imageio::kResolution);
  source = imageio::scaledDown(source.view(), smaller.width, smaller.height, options.cpu.threads);
  return true;
}

std::string RobustForm::encrypt(const Encryptor& encryptor, Image source, EncryptOptions options,
                                DraftFile& file, imageio::OutputFormat format,
                                const std::string& mark) const {
  if (!robustSupports(source.info().format)) {
    throw Error(ErrorCode::BadArgument, "--robust takes gray or RGB pixels of 8 or 16 bits, and these are " +
                                            source.info().format.name() + ". Convert the picture first.");
  }
  std::string notes;
  if (const std::string dropped = dropLargeBlocks(options.attachments); !dropped.empty())
    notes += " Metadata too large for it is left out: " + dropped + ".";
  if (shrink(encryptor, source, options)) {
    notes += " The picture was first scaled to " + sidesText(source.info().width, source.info().height) + ".";
  }
  const RobustResult result = encryptRobust(encryptor, source.view(), options, robust_);
  source = Image();
  if (format == imageio::OutputFormat::Jpeg) {
    imageio::writeJpeg(file, result.image.view(), kRobustJpegQuality, mark);
    // A recipient's key cannot decrypt, but the header shows that the symbols came through.
    if (!(inspect(imageio::readPicture(file.readBack()).image.view()).region == result.region))
      file.refuseReadBack();
  } else {
    imageio::writeImage(file, format, result.image.view(), {}, {INT_MAX, options.cpu.threads, false, mark});
  }
  return lossText(result.psnr) + notes + " Keep the original.";
}

}  // namespace chaoscrypt::apps::cli

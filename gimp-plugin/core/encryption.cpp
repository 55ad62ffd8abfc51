#include "core/encryption.hpp"

#include <cmath>
#include <numeric>

#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/robust.hpp"
#include "core/failure.hpp"
#include "core/pixels.hpp"
#include "core/placement.hpp"
#include "core/translation.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::plugin {
namespace {

/// The growing canvas would otherwise show what the user had cropped away.
Region beyondCanvas(const Picture& picture) {
  const int width = picture.bounds.width;
  const int height = picture.bounds.height;
  const Rect canvas = within(picture.canvas, picture.bounds);
  return Region::fromRects({{0, 0, width, canvas.y},
                            {0, 0, canvas.x, height},
                            {canvas.x + canvas.width, 0, width, height},
                            {0, canvas.y + canvas.height, width, height}},
                           width, height);
}

/// Each attached byte costs the robust form about ten pixels, so only a profile of ordinary size travels.
Attachments robustDescription(const Attachments& description, Notices& notices) {
  constexpr std::size_t kProfileBytes = 4096;
  const auto profile = description.find("icc");
  if (profile == description.end()) return {};
  if (profile->second.size() <= kProfileBytes) return {*profile};
  notices.emplace_back(
      tr("The colour profile is too large for an image that survives JPEG, and was left out."));
  return {};
}

/// The steps are those at which photographs begin to look different.
const char* lossInWords(double psnr) {
  if (psnr >= 40) return tr("You will hardly see a difference.");
  if (psnr >= 32) return tr("They will look a little softer, as in an ordinary JPEG.");
  if (psnr >= 26) return tr("They will be visibly blurred, and small print may not be readable.");
  return tr("Much of their detail will be lost.");
}

}  // namespace

Coverage coverage(const Source& source, const Choices& choices) {
  const Picture& picture = source.picture;
  Region region;
  if (!source.selection) {
    region = Region::fromRects({within(source.layer, picture.bounds)}, picture.bounds.width,
                               picture.bounds.height);
  } else if (source.selection->empty()) {
    throw Failure(tr("The selection does not touch this layer, so nothing would be hidden."));
  } else {
    // What is left of a lossy file's cut block gives the rest away, so it grows to those even unsnapped.
    BlockGrid grid = source.origin.grid;
    for (BlockGrid::Axis* axis : {&grid.x, &grid.y})
      axis->cell = std::lcm(axis->cell, choices.snap ? Region::kSnapGrid : 1);
    region = source.selection->grownTo(grid);
  }
  region = region.united(beyondCanvas(picture));
  switch (choices.form) {
    case Form::Robust:
      if (!robustSupports(picture.pixels.info().format))
        throw Failure(
            tr("Only 8-bit and 16-bit integer images can survive JPEG. Convert the precision first."));
      return {region.snapped(), false};
    case Form::Veiled:
      return {region, false};
    case Form::Exact:
      break;
  }
  const Region hidden = hiddenColours(picture.pixels.view(), region);
  return {choices.coverHiddenColours ? region.united(hidden) : region, !hidden.empty()};
}

Picture encrypt(const Source& source, const Keys& keys, const Choices& choices, Notices& notices,
                Progress& progress) {
  EncryptOptions options;
  const Attachments& description = source.picture.description;
  options.attachments = choices.form == Form::Robust ? robustDescription(description, notices) : description;
  attachPlacement(source, options.attachments);
  progress.await(tr("Finding the region"), [&] { options.region = coverage(source, choices).region; });
  // GIMP makes a new thumbnail when it exports.
  if (!options.region->isWhole()) imageio::removePreviews(options.attachments);

  std::optional<Encryptor> encryptor;
  progress.await(tr("Deriving the key"), [&] { encryptor.emplace(keys.list); });

  // It stays non-linear and undescribed, so that no export or import has a reason to convert its values.
  Picture cipher;
  progress.await(tr("Encrypting"), [&] {
    if (choices.form == Form::Exact) {
      cipher.pixels = encryptor->encrypt(source.picture.pixels.view(), options);
      return;
    }
    RobustResult robust = encryptRobust(*encryptor, source.picture.pixels.view(), options);
    cipher.pixels = std::move(robust.image);
    if (std::isfinite(robust.psnr)) {
      notices.push_back(tr("The covered pixels will come back lossy, at a PSNR of %s dB.",
                           std::to_string(std::lround(robust.psnr))) +
                        ' ' + lossInWords(robust.psnr) + ' ' + tr("Keep the original."));
    }
  });
  const ImageInfo& info = cipher.pixels.info();
  cipher.bounds = cipher.canvas = {source.picture.bounds.x, source.picture.bounds.y, info.width, info.height};
  return cipher;
}

}  // namespace chaoscrypt::plugin

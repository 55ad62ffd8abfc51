#include "chaoscrypt/rekey.hpp"

#include <cstring>

#include "api/forms.hpp"
#include "chaoscrypt/inspect.hpp"

namespace chaoscrypt {
namespace {

/// The region of an outer layer, once the footer of the layer inside it has another height.
Region refitted(const Region& region, const ImageInfo& image) {
  std::vector<Rect> rects = region.rects();
  for (Rect& rect : rects) {
    const bool reachesEnd = rect.y + rect.height == region.imageHeight();
    rect.height = (reachesEnd ? image.height : std::min(rect.y + rect.height, image.height)) - rect.y;
    rect.width = std::min(rect.width, image.width - rect.x);
  }
  rects.erase(std::remove_if(rects.begin(), rects.end(),
                             [](const Rect& rect) { return rect.height <= 0 || rect.width <= 0; }),
              rects.end());
  return Region::Builder::unite(std::move(rects), image.width, image.height);
}

/// A layer is written upright. If it lay turned, the region of the layer around it would miss its mark.
void requireUpright(ConstImageView cipher, const Decrypted& opened) {
  const ConstImageView picture = opened.image.view();
  const Region shown = opened.report.region.inverted();
  bool same = cipher.info.format == picture.info.format && cipher.info.width >= picture.info.width &&
              cipher.info.height > picture.info.height;
  shown.forEachRun(0, same ? shown.pixelCount() : 0, [&](std::size_t x, std::size_t y, std::size_t length) {
    same = same &&
           std::memcmp(cipher.at(x, y), picture.at(x, y), length * picture.info.format.pixelBytes()) == 0;
  });
  if (same) return;
  throw Error(ErrorCode::BadArgument,
              "an inner layer was turned or converted before the next went over it, so their regions cannot "
              "be kept. Decrypt the layers, and encrypt the picture again.");
}

Rekeyed rekeyLayer(const Keyring& old, const Sealer& sealer, ConstImageView cipher,
                   const DecryptOptions& options, const RekeyAttachments& within, std::uint64_t depth) {
  limits::check(depth, limits::kLayers, "the number of stacked footers");
  const Decryptor* opener = nullptr;
  Decrypted opened = old.tryEach(
      [&](const Decryptor& decryptor) { return (opener = &decryptor)->decrypt(cipher, options); });
  if (depth > 1) requireUpright(cipher, opened);
  Rekeyed result{Image(), opened.report.form, 1, opened.report.layersLeft};
  if (result.layersKept > 0) {
    try {
      Rekeyed inner = rekeyLayer(old, sealer, opened.image.view(), options, within, depth + 1);
      opened.image = std::move(inner.image);
      result.layers += inner.layers;
      result.layersKept = inner.layersKept;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::WrongKey) throw;
    }
  }
  if (within) result.layersKept = std::max(result.layersKept, within(opened.report.attachments));

  EncryptOptions again;
  again.region = refitted(opened.report.region, opened.image.info());
  again.allowEmptyRegion = true;
  again.scheme = inspect(cipher).scheme;
  again.context = options.context;
  again.attachments = std::move(opened.report.attachments);
  again.cpu = options.cpu;
  again.form = result.form;
  result.image = sealAgain(*opener, cipher, options, sealer, opened.image.view(), again);
  return result;
}

}  // namespace

Rekeyed rekey(const Keyring& old, const Sealer& sealer, ConstImageView cipher, const DecryptOptions& options,
              const RekeyAttachments& within) {
  DecryptOptions strict = options;
  strict.recovery = Recovery::Refuse;
  strict.doubtful.clear();
  return rekeyLayer(old, sealer, cipher, strict, within, 1);
}

}  // namespace chaoscrypt

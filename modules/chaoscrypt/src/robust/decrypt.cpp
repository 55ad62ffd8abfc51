#include "robust/decrypt.hpp"

#include "backend/parallel.hpp"
#include "chaoscrypt/robust.hpp"
#include "cipher/result_memory.hpp"
#include "robust/availability.hpp"
#include "robust/payload.hpp"
#include "robust/pixel.hpp"
#include "robust/reader.hpp"
#include "robust/stacking.hpp"

namespace chaoscrypt {

bool isRobust(ConstImageView image) {
  validate(image);
  // Under a very low exact footer, an inner layer's magic number can still show.
  return robust::findMagic(image) && !searchTrailer(image, true).found;
}

namespace robust {
namespace {

/// Copies the top left corner of `from`, into another format.
void convertPicture(const Upright& from, ImageView to, int threads) {
  const Reading& turn = from.reading;
  if (from.seen.info.format == to.info.format && !turn.transposed && !turn.flippedX && !turn.flippedY)
    return copyImage({to.info, from.seen.data, from.seen.stride}, to);
  const PixelAccess seen(from.seen.info.format);
  const PixelAccess wanted(to.info.format);
  forEachRow(to.info, threads, [&](std::size_t y) {
    for (int x = 0; x < to.info.width; ++x)
      wanted.store(to.row(y) + x * wanted.pixelBytes(), seen.load(from.at(x, y)));
  });
}

}  // namespace

DecryptReport decrypt(const Decryptor& decryptor, ConstImageView cipher, const ImageAllocator& allocate,
                      const DecryptOptions& options) {
  requireLibraries();
  const int threads = options.cpu.threads;
  Contents contents = Contents::read(findMagic(cipher).value(), threads);
  DecryptOptions strict = options;
  strict.recovery = Recovery::Refuse;
  strict.context = contents.geometry.context(contents.regionCode, options.context);
  // The key and the header are checked before the body, the slow part, is read.
  if (!decryptor.open(contents.envelope, contents.payload, strict).region.isWhole())
    throw Error(ErrorCode::Damaged, "damaged: the sender left a part of the compressed picture unprotected.");

  Bytes payload = contents.readBody(threads);
  const ImageView bytes{contents.payload, payload.data(), payload.size()};
  DecryptReport report;
  try {
    report = decryptor.decryptDetached(bytes, contents.envelope, bytes, strict);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) throw;
    throw beyondRepair("covered pixels or the footer");
  }

  // The caller's memory is touched only once nothing can fail.
  ImageInfo info = contents.geometry.image;
  info.format = info.format.withBlueFirst(cipher.info.format.isBgr());
  Image picture(info);
  if (!contents.region.isWhole()) convertPicture(contents.image, picture.view(), threads);
  pastePayload(payload, contents.region, picture.view(), threads);
  report.robust = true;
  report.layersLeft = countLayers(picture.view());
  report.region = std::move(contents.region);
  report.damage = Region::Builder(info.width, info.height).finish();
  const ImageView restored = allocate(info);
  requireFit(restored, info);
  copyImage(picture.view(), restored);
  return report;
}

Inspection inspect(ConstImageView cipher) {
  Contents contents = Contents::read(findMagic(cipher).value(), 0);
  Inspection result = chaoscrypt::inspect(contents.envelope);
  result.robust = true;
  result.version = kRobustVersion;
  result.image = contents.geometry.image;
  result.region = std::move(contents.region);
  result.layers = contents.geometry.layer;
  result.footerRows = contents.geometry.cipherHeight - contents.geometry.image.height;
  return result;
}

bool hasFooter(ConstImageView cipher) {
  try {
    readTrailer(findMagic(cipher).value());
    return true;
  } catch (const Error& error) {
    return error.code() != ErrorCode::Damaged;
  }
}

}  // namespace robust
}  // namespace chaoscrypt

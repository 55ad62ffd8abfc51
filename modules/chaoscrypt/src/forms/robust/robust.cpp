// The robust form: the covered pixels, compressed and encrypted, drawn as what JPEG keeps.
#include "chaoscrypt/forms/robust.hpp"
#include "base/parallel.hpp"
#include "cipher/steps.hpp"
#include "container/stripe.hpp"
#include "forms/form.hpp"
#include "forms/robust/fitting.hpp"
#include "forms/robust/payload.hpp"
#include "forms/robust/pixel.hpp"
#include "forms/robust/reader.hpp"
#include "forms/robust/writer.hpp"

namespace chaoscrypt {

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

DecryptReport decrypt(const Opener& opener, ConstImageView cipher, const ImageAllocator& allocate,
                      const DecryptOptions& options) {
  requireLibraries();
  const int threads = options.cpu.threads;
  Contents contents = Contents::read(findMagic(cipher).value(), threads);
  auto [payload, report] = contents.open(opener, options);

  // The caller's memory is touched only once nothing can fail.
  ImageInfo info = contents.geometry.image;
  info.format = info.format.withBlueFirst(cipher.info.format.isBgr());
  Image picture(info);
  if (!contents.region.isWhole()) convertPicture(contents.image, picture.view(), threads);
  pastePayload(payload, contents.region, picture.view(), threads);
  report.region = std::move(contents.region);
  report.damage = Region::Builder(info.width, info.height).finish();
  const ImageView restored = allocate(info);
  requireFit(restored, info);
  copyImage(picture.view(), restored);
  return std::move(report);
}

Inspection inspect(ConstImageView cipher) {
  Contents contents = Contents::read(findMagic(cipher).value(), 0);
  Inspection result = chaoscrypt::inspect(contents.envelope);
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

int layers(ConstImageView image) try {
  const std::optional<Upright> upright = findMagic(image);
  return upright ? readTrailer(*upright).layer : 0;
} catch (const Error&) {
  return 0;  // A layer that cannot be opened is just pixels.
}

Reading::Part picture(ConstImageView image) {
  const Upright upright = findMagic(image).value();
  return upright.reading.firstRows(image.info, readTrailer(upright).image.height);
}

bool recognises(ConstImageView image) {
  return findMagic(image).has_value();
}

std::optional<Error> explain(ConstImageView image) {
  const std::optional<StripeFacts> stripe = findStripe(image);
  if (!stripe || !stripe->robust) return std::nullopt;
  if (stripe->widthLowBits != (image.info.width & 0xffff)) {
    return Error{
        ErrorCode::Damaged,
        "damaged: this robust cipher image was resized. It survives JPEG, but not resizing or cropping; ask "
        "the sender to scale the picture down first, to a size that the site leaves alone.",
        Remedy::ScaleBeforeSending};
  }
  if (!robustSupports(image.info.format)) {
    return Error{
        ErrorCode::Damaged,
        "damaged: this robust cipher image was converted. Convert it back to gray or RGB of 8 or 16 bits."};
  }
  return Error{
      ErrorCode::Damaged,
      "damaged: this robust cipher image was cropped or padded, or its end was painted over or blurred. It "
      "survives JPEG, but not these; ask the sender for the whole image."};
}

/// Throws BadArgument if covering `region` with loss would destroy a robust layer that the source already
/// has.
void requireLayersSurvive(ConstImageView source, const Region& region, int threads) {
  const ImageInfo whole = source.info;
  ConstImageView inner = source;
  for (std::uint64_t depth = 0; depth < limits::kLayers && layers(inner) > 0; ++depth) {
    const std::optional<Upright> upright = findMagic(inner);
    if (!upright) return;
    const Reading& turn = upright->reading;
    if (turn.transposed || turn.flippedX || turn.flippedY) {
      throw Error(
          ErrorCode::BadArgument,
          "the image is a robust cipher image that has been turned. Decrypt it, or turn it back, first.");
    }
    const Contents contents = Contents::read(*upright, threads);
    const ImageInfo& picture = contents.geometry.image;
    std::vector<Rect> taken = contents.region.rects();
    const int end = contents.geometry.pictureEnd();
    taken.push_back({0, end, inner.info.width, inner.info.height - end});
    const Region layer = Region::Builder::unite(std::move(taken), whole.width, whole.height);
    if (layer.united(region).pixelCount() != layer.pixelCount() + region.pixelCount()) {
      throw Error(ErrorCode::BadArgument,
                  "the image is already a robust cipher image, and the region overlaps its covered pixels or "
                  "its footer, which would not survive. Choose another region, or decrypt it first.");
    }
    inner.info.width = picture.width;
    inner.info.height = picture.height;
  }
}

void encryptInto(const Sealer& sealer, ConstImageView source, int innerLayers, const ImageAllocator& allocate,
                 const EncryptOptions& options) {
  const Image cipher = encrypt(sealer, source, innerLayers, options).image;
  const ImageView memory = allocate(cipher.info());
  requireFit(memory, cipher.info());
  copyImage(cipher.view(), memory);
}

}  // namespace

RobustResult encrypt(const Sealer& sealer, ConstImageView source, int innerLayers,
                     const EncryptOptions& options) {
  const int threads = options.cpu.threads;
  Sizing sizing = sizeCarrier(sealer, source.info, options, options.robust);
  requireLayersSurvive(source, sizing.region, threads);
  sizing.geometry.layer = innerLayers + 1;
  limits::check(sizing.geometry.layer, limits::kLayers, "the number of stacked footers");

  Bytes payload = fitPayload(source, sizing.tiles, sizing.payload.width, threads);
  RobustResult result;
  {
    Image restored(source.info);
    pastePayload(payload, sizing.region, restored.view(), threads);
    result.psnr = psnr(source, restored.view(), sizing.region);
  }
  result.image = sealPayload(sealer, source, sizing, std::move(payload));
  result.region = std::move(sizing.region);
  return result;
}

}  // namespace robust

const FormCalls kRobustCalls{robust::recognises, robust::layers,  robust::picture,
                             robust::recognises, robust::explain, robust::hasFooter,
                             robust::inspect,    robust::decrypt, robust::encryptInto};

bool haveRobust() {
#ifdef CHAOSCRYPT_HAVE_ROBUST
  return true;
#else
  return false;
#endif
}

bool robustSupports(PixelFormat format) {
  return format.valid() && (format.sample == Sample::U8 || format.sample == Sample::U16) &&
         format.layout != Layout::Cmyk;
}

void robust::requireLibraries() {
  if (haveRobust()) return;
  throw Error(ErrorCode::BadArgument,
              "this is the robust form, which survives JPEG, and this build can neither make nor open it. "
              "Build chaoscrypt with libwebp and libfec.");
}

}  // namespace chaoscrypt

// Between the exact form and the detached one, without a key.
#include "chaoscrypt/carrier.hpp"

#include "backend/pixel_store.hpp"
#include "chaoscrypt/cipher.hpp"
#include "chaoscrypt/limits.hpp"
#include "container/header.hpp"
#include "forms/exact/search.hpp"
#include "forms/exact/trailer.hpp"
#include "region/covered.hpp"

namespace chaoscrypt {

void embed(const Plan& plan, const Envelope& envelope, Trailer trailer, ImageView cipher,
           const CpuOptions& cpu) {
  Bytes spill(trailer.spillBytes);
  const ImageView picture = cipher.rows(0, plan.image.height);
  const PixelStore detached(picture, plan);
  PixelStore carried(picture, plan.region, plan.cipherBytes(), PixelCoding::carrier(plan.image.format),
                     spill.data());
  copyPixels(detached, carried, plan, cpu.threads);
  finishCarrier(plan, envelope, trailer, spill, cipher, cpu.threads);
}

void requireAgreement(const Trailer& trailer, const Plan& plan) {
  if (trailer.image != plan.image || trailer.spillBytes != spillBytes(plan)) {
    throw Error(ErrorCode::Damaged, "damaged: the footer does not agree with its header.");
  }
}

Carrier Carrier::find(ConstImageView image, const CpuOptions& cpu) {
  validate(image);
  const TrailerSearch search = searchTrailer(image, true);
  if (!search.found && search.newerVersion != 0) requireKnownVersion(search.newerVersion);
  if (!search.found) throw Error(ErrorCode::NotEncrypted, "it has no footer of the exact form.");

  Carrier carrier;
  carrier.trailer_ = search.found->trailer;
  carrier.reading_ = search.found->reading;
  limits::check(carrier.trailer_.layer, limits::kLayers, "the number of stacked footers");
  if (isAsWritten(image.info, *search.found)) {
    carrier.view_ = {carrier.trailer_.cipherInfo(), image.data, image.stride};
  } else {
    carrier.rearranged_ = Image(carrier.trailer_.cipherInfo());
    carrier.loss_ = rearrange(image, *search.found, carrier.rearranged_.view(), cpu.threads);
    carrier.view_ = carrier.rearranged_.view();
  }
  carrier.envelope_ = readEnvelope(carrier.footer(), carrier.trailer_);
  return carrier;
}

void Carrier::requireExact() const {
  if (!exact())
    throw Error(ErrorCode::Damaged, std::string("damaged: ") + loss_ + ". Salvage restores what is left.",
                Remedy::Salvage);
}

Region Carrier::inPicture(std::vector<Rect> parts) const {
  for (Rect& part : parts) {
    if (reading_.transposed) part = {part.y, part.x, part.height, part.width};
    if (reading_.flippedX) part.x = view_.info.width - part.x - part.width;
    if (reading_.flippedY) part.y = view_.info.height - part.y - part.height;
  }
  return Region::fromRects(parts, trailer_.image.width, trailer_.image.height);
}

Bytes Carrier::spill(const Plan& plan) const {
  requireAgreement(trailer_, plan);
  return readSpill(footer(), trailer_);
}

Image Carrier::detach(const Plan& plan, const CpuOptions& cpu) const {
  Bytes spilled = spill(plan);
  Image result(plan.image);
  const PixelStore carried(forReading(picture()), plan.region, plan.cipherBytes(),
                           PixelCoding::carrier(plan.image.format), spilled.data());
  PixelStore detached(result.view(), plan);
  copyPixels(carried, detached, plan, cpu.threads);
  if (carried.irregular()) throw damagedBands(0, plan.imageBands);
  copyUncovered(picture(), result.view(), plan.region, cpu.threads);
  return result;
}

}  // namespace chaoscrypt

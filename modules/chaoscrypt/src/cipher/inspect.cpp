#include "chaoscrypt/inspect.hpp"

#include "carrier/reading.hpp"
#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/robust.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"
#include "robust/decrypt.hpp"

namespace chaoscrypt {

Inspection inspect(const Envelope& envelope) {
  const Header header = parseHeader(envelope).fields;
  Inspection result;
  result.version = kFormatVersion;
  result.scheme = header.scheme;
  result.image = header.image;
  for (const Slot& slot : header.slots) result.slots.push_back(describeSlot(slot));
  result.region = decodeRegion(header.regionCode, header.image.width, header.image.height);
  result.alphaOmitted = header.alphaOmitted;
  result.attachmentBytes = header.attachmentBytes;
  return result;
}

Inspection inspect(ConstImageView cipher) {
  if (isRobust(cipher)) return robust::inspect(cipher);
  const Carrier carrier = Carrier::find(cipher, {});
  Inspection result = inspect(carrier.envelope());
  if (result.image != carrier.trailer().image) {
    throw Error(ErrorCode::Damaged, "damaged: the footer does not agree with its header.");
  }
  result.layers = carrier.trailer().layer;
  result.footerRows = carrier.trailer().footerRows;
  return result;
}

bool isEncrypted(ConstImageView image) {
  if (isRobust(image)) return robust::hasFooter(image);
  const TrailerSearch search = searchTrailer(image, true);
  return search.found.has_value() || search.newerVersion != 0;
}

}  // namespace chaoscrypt

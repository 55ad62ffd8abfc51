#include "chaoscrypt/inspect.hpp"

#include "carrier/reading.hpp"
#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/error.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"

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
  validate(image);
  const TrailerSearch search = searchTrailer(image, true);
  return search.found.has_value() || search.newerVersion != 0;
}

}  // namespace chaoscrypt

#include "chaoscrypt/inspect.hpp"

#include "carrier/reading.hpp"
#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/robust.hpp"
#include "container/header.hpp"
#include "container/region_code.hpp"
#include "robust/decrypt.hpp"
#include "robust/reader.hpp"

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

int countLayers(ConstImageView image) {
  if (const int layers = countExactLayers(image); layers > 0) return layers;
  const std::optional<robust::Upright> upright = robust::findMagic(image);
  try {
    return upright ? robust::readTrailer(*upright).layer : 0;
  } catch (const Error&) {
    return 0;  // A layer that cannot be opened is just pixels.
  }
}

CornerSketch::CornerSketch(const ImageInfo& image) : info(image) {
  // A trailer lies along an edge, within 36 blocks of a corner, and within two blocks of that edge. In a
  // narrow image it wraps, to a depth of 10 blocks. The sketch keeps the sides' remainders, and so the
  // blocks' places.
  constexpr int kReach = 320;
  const int depth = std::min(image.width, image.height) < 2 * kReach ? 88 : 16;
  info.width = std::min(image.width, 2 * kReach + image.width % 8);
  info.height = std::min(image.height, 2 * kReach + image.height % 8);
  for (const bool right : {false, true}) {
    for (const bool bottom : {false, true}) {
      for (const bool wide : {false, true}) {
        const int width = std::min(wide ? kReach + 8 : depth, info.width);
        const int height = std::min(wide ? depth : kReach + 8, info.height);
        pieces.push_back(
            {{right ? image.width - width : 0, bottom ? image.height - height : 0, width, height},
             right ? info.width - width : 0,
             bottom ? info.height - height : 0});
      }
    }
  }
}

bool CornerSketch::showsFooter(ConstImageView sketch) {
  const TrailerSearch search = searchTrailer(sketch, false);
  return search.found || search.misfit || robust::findMagic(sketch);
}

}  // namespace chaoscrypt

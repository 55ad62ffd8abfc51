#pragma once

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

Bytes encodeRegion(const Region& region);
/// Accepts only the one code that encodeRegion gives a set of pixels.
Region decodeRegion(ByteSpan code, int width, int height);

}  // namespace chaoscrypt

#pragma once

#include "chaoscrypt/carrier.hpp"

namespace chaoscrypt {

/// The cipher bytes that the plan's covered pixels cannot hold.
std::uint64_t spillBytes(const Plan& plan);

/// Adds the footer to a cipher image whose picture is complete.
void finishCarrier(const Plan& plan, const Envelope& envelope, Trailer trailer, ByteSpan spill,
                   ImageView cipher, int threads);

Bytes readSpill(ConstImageView footer, const Trailer& trailer);

}  // namespace chaoscrypt

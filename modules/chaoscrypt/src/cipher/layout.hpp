#pragma once

#include <cstdint>

#include "chaoscrypt/plan.hpp"
#include "keys/slots.hpp"

namespace chaoscrypt {

/// Cuts the plan's region and an attachment into planes, with their permutation keys. Returns the number of
/// bands.
std::uint32_t layOutPlanes(Plan& plan, std::uint64_t attachmentBytes, const FileKey& fileKey);

}  // namespace chaoscrypt

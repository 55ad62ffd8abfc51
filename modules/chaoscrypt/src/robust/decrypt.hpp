#pragma once

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"

/// The robust form's share of the calls that take either form. Each needs an image that isRobust.
namespace chaoscrypt::robust {

DecryptReport decrypt(const Decryptor& decryptor, ConstImageView cipher, const ImageAllocator& allocate,
                      const DecryptOptions& options);
Inspection inspect(ConstImageView cipher);
/// Whether its trailer fits it, or is one that this build cannot judge.
bool hasFooter(ConstImageView cipher);

}  // namespace chaoscrypt::robust

// What the table of forms offers inside the engine.
#pragma once

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt {

/// Encrypts `source`, to which `opener` has decrypted `old`, in the form of that image and with no further
/// loss.
Image sealAgain(const Opener& opener, ConstImageView old, const DecryptOptions& opening, const Sealer& sealer,
                ConstImageView source, const EncryptOptions& options);

}  // namespace chaoscrypt

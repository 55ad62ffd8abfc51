// Decrypts an image of any form.
#pragma once

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt {

struct Decrypted {
  Image image;
  DecryptReport report;
};

class Decryptor : public Opener {
 public:
  using Opener::Opener;

  /// Recognises the form and peels one layer off, after undoing any change that the form survives. The result
  /// has the original's size, sample type and channels, with red and blue in the order of `cipher`.
  Decrypted decrypt(ConstImageView cipher, const DecryptOptions& options = {}) const;
  /// The same, into memory from `allocate`, which is called only once the header has verified.
  DecryptReport decrypt(ConstImageView cipher, const ImageAllocator& allocate,
                        const DecryptOptions& options = {}) const;
};

}  // namespace chaoscrypt

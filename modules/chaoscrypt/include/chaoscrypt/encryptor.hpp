// Encrypts an image into any form.
#pragma once

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt {

class Encryptor : public Sealer {
 public:
  using Sealer::Sealer;

  /// Makes EncryptOptions::form: the source's format, with a footer below.
  Image encrypt(ConstImageView source, const EncryptOptions& options = {}) const;
  /// The same, into memory from `allocate`.
  void encrypt(ConstImageView source, const ImageAllocator& allocate,
               const EncryptOptions& options = {}) const;
};

}  // namespace chaoscrypt

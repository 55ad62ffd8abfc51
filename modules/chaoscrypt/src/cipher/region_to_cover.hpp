#pragma once

#include "chaoscrypt/encryptor.hpp"

namespace chaoscrypt {

/// The options' region, or the whole image. Throws BadArgument for one that does not suit the image.
Region regionToCover(const ImageInfo& image, const EncryptOptions& options);

}  // namespace chaoscrypt

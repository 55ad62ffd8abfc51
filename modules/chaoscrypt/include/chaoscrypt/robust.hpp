#pragma once

#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/forms/robust.hpp"

/// The robust form: a cipher image that still opens after it has been saved as JPEG. The covered pixels are
/// compressed before they are encrypted, so they come back with some loss. Resizing and cropping are not
/// survived.
///
/// Decryptor::decrypt, inspect and isEncrypted recognise the form by themselves, and set `form` in what
/// they return. It opens whole or not at all, whatever DecryptOptions::recovery says.
///
/// Pixel formats: gray, RGB or BGR, with or without alpha, in U8 or U16. Covered pixels keep 8 bits a sample,
/// and their alpha. Decryption reads any of these formats, whichever the image was written in.
///
/// Saving: any lossless format, or JPEG at kRobustJpegQuality with 4:4:4 or 4:2:0, baseline or progressive.
/// Use no smoothing and no trellis quantisation. Write no orientation tag and no colour profile, so that no
/// site has a reason to turn or convert the pixels.
namespace chaoscrypt {

/// Encryptor::encrypt makes this form too, but does not tell the loss. `robust` takes the place of that in
/// `options`. Attachments enlarge the footer by about 10 pixels a byte, so attach little. A source that is
/// itself a cipher image is refused, unless it is robust and the region keeps clear of its covered pixels and
/// footer.
RobustResult encryptRobust(const Encryptor& encryptor, ConstImageView source,
                           const EncryptOptions& options = {}, const RobustOptions& robust = {});

/// The size and format of the image that encryptRobust would return, which no pixel's value affects. It is
/// quick enough to search for the scale at which the cipher image fits a site's limit.
ImageInfo robustCipherInfo(const Encryptor& encryptor, const ImageInfo& source,
                           const EncryptOptions& options = {}, const RobustOptions& robust = {});

/// Whether the outer layer has the robust form's magic number. It may still be damaged.
bool isRobust(ConstImageView image);

}  // namespace chaoscrypt

// The steps of the cipher that the forms put together in their own ways.
#pragma once

#include "backend/pixel_store.hpp"
#include "chaoscrypt/cipher.hpp"
#include "keys/schedule.hpp"

namespace chaoscrypt {

/// The options' region, or the whole image. Throws BadArgument for one that does not suit the image.
Region regionToCover(const ImageInfo& image, const EncryptOptions& options);

/// Cuts the plan's region and an attachment into planes, with their permutation keys. Returns the number of
/// bands.
std::uint32_t layOutPlanes(Plan& plan, std::uint64_t attachmentBytes, const PermutationKeys& keys);

/// `cipher` is the memory that `to` stands on, and may be the source's. In place, it returns the pixels that
/// it has overwritten. Only frames of one plane may overlap in part.
std::unique_ptr<PackedPixels> sealImage(Sealing& sealing, ConstFrameView source, const FrameView& cipher,
                                        PixelStore& to, const CpuOptions& cpu);

/// `picture` is the memory that `from` stands on. Where `restored` shares it, it changes only once all has
/// verified.
void openImage(const Plan& plan, const Envelope& envelope, const ConstFrameView& picture,
               const PixelStore& from, const FrameView& restored, const DecryptOptions& options,
               DecryptReport& report);

inline void requireInfo(const ImageInfo& result, const ImageInfo& wanted) {
  if (result == wanted) return;
  throw Error(ErrorCode::BadArgument,
              "the result is " + wanted.name() + ", and the memory for it is " + result.name() + ".");
}

/// Checks memory that a caller gave for a result.
inline void requireFit(ConstImageView result, const ImageInfo& wanted) {
  validate(result);
  requireInfo(result.info, wanted);
}

}  // namespace chaoscrypt

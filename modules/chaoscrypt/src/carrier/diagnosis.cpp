#include "carrier/diagnosis.hpp"

#include "carrier/stripe.hpp"
#include "chaoscrypt/region_text.hpp"
#include "chaoscrypt/robust.hpp"

namespace chaoscrypt {
namespace {

Error damaged(const std::string& cause) {
  return {ErrorCode::Damaged,
          "damaged: " + cause + ". Only an exact copy opens; ask the sender for the file as it was written."};
}

std::string causeFrom(const StripeFacts& stripe, const ImageInfo& seen) {
  if (stripe.widthLowBits != (seen.width & 0xffff)) return "the cipher image was resized";
  const std::size_t bytes = seen.format.sampleBytes();
  if (stripe.sampleBytes > bytes) {
    return "the cipher image's depth was reduced from " + std::to_string(8 * stripe.sampleBytes) +
           " bits to " + std::to_string(8 * bytes);
  }
  if (stripe.sampleBytes < bytes)
    return "the cipher image was converted to another depth, or to another colour profile";
  if (stripe.colours > seen.format.colours())
    return "the cipher image was converted to gray or another colour mode";
  if (!stripe.flat)
    return "the cipher image was saved as JPEG or in another lossy format, which changes pixel values";
  return "the cipher image's values were changed, most likely by a colour profile conversion, an adjustment "
         "or a reduction to a palette; "
         "or the end of its footer was cropped or painted over";
}

Error robustFrom(const StripeFacts& stripe, const ImageInfo& seen) {
  if (stripe.widthLowBits != (seen.width & 0xffff)) {
    return {
        ErrorCode::Damaged,
        "damaged: this robust cipher image was resized. It survives JPEG, but not resizing or cropping; ask "
        "the sender to scale the picture down first, to a size that the site leaves alone.",
        Remedy::ScaleBeforeSending};
  }
  if (!robustSupports(seen.format)) {
    return {
        ErrorCode::Damaged,
        "damaged: this robust cipher image was converted. Convert it back to gray or RGB of 8 or 16 bits."};
  }
  return {
      ErrorCode::Damaged,
      "damaged: this robust cipher image was cropped or padded, or its end was painted over or blurred. It "
      "survives JPEG, but not these; ask the sender for the whole image."};
}

}  // namespace

Error diagnose(ConstImageView image, const TrailerSearch& search) {
  if (search.misfit) {
    const ImageInfo written = search.misfit->cipherInfo();
    return damaged("the cipher image was cropped or padded from " + sidesText(written.width, written.height) +
                   " to " + sidesText(image.info.width, image.info.height));
  }
  if (holdsMagic(image)) return damaged("the cipher image was cropped or padded, or its footer was edited");
  if (const std::optional<StripeFacts> stripe = findStripe(image))
    return stripe->robust ? robustFrom(*stripe, image.info) : damaged(causeFrom(*stripe, image.info));
  return {ErrorCode::NotEncrypted,
          "not an encrypted image: it has no footer. If it was one, it has since been cropped, resized or "
          "saved as JPEG."};
}

}  // namespace chaoscrypt

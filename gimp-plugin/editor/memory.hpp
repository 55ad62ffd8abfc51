// What the plug-in knows of an image between its runs. It lies in parasites that are not persistent, which
// GIMP keeps in memory until the image is closed, and writes neither into an XCF file nor into an export.
#pragma once

#include "api.hpp"
#include "core/picture.hpp"
#include "job/picture/hide.hpp"

namespace chaoscrypt::plugin {

void rememberBoxes(api::Document image, const job::Remembered& remembered);
/// Nothing, if the canvas has had another size since.
job::Remembered recallBoxes(api::Document image);

/// What an image was decrypted from.
struct Original {
  std::optional<job::WholeFile> file;
  Attachments metadata;     ///< With all that GIMP does not know.
  bool samePixels = false;  ///< As when it was decrypted, and with the same colour profile.
  bool sameMetadata = false;
};

/// `picture` has just been put into the image.
void rememberOriginal(api::Document image, const Picture& picture, const job::Restored& restored);
/// `pixels` are those that the image has now.
std::optional<Original> recallOriginal(api::Document image, const Image& pixels);
/// How that was veiled, if it was.
std::optional<job::HideOptions> recallVeil(api::Document image);

}  // namespace chaoscrypt::plugin

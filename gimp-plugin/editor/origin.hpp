// Finds out what an image still has to do with the file that it was opened or decrypted from.
#pragma once

#include "chaoscrypt/cipher.hpp"
#include "core/progress.hpp"
#include "editor/layers.hpp"

namespace chaoscrypt::plugin {

/// What must be known. To find out, the image is compared with its file, which takes as long as opening it.
enum class Need { Metadata, Grid, File };

/// Fills in the source's origin. GIMP drops some of a file's metadata on opening, so unless the user has
/// edited that, the source gets the file's own.
void traceOrigin(const Target& target, Source& source, Need need, Progress& progress);

/// For an image that was decoded from a lossy file, and has no file of its own.
void markLossy(api::Document image);

/// The warning if one click in GIMP's File menu would replace a file with one that does not give the image
/// back, once that is encrypted in place. Otherwise empty.
std::string overwriteWarning(api::Document image, Form form);

}  // namespace chaoscrypt::plugin

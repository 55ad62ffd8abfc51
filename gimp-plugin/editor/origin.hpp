// Finds out what an image still has to do with the file that it was opened from.
#pragma once

#include "chaoscrypt/cipher.hpp"
#include "core/progress.hpp"
#include "editor/layers.hpp"

namespace chaoscrypt::plugin {

/// Only with `withContents` is a lossless file compared with the image, which takes as long as opening it.
Origin traceOrigin(const Target& target, const Source& source, bool withContents, Progress& progress);

/// For an image that was decoded from a lossy file, and has no file of its own.
void markLossy(api::Document image);

/// The warning if one click in GIMP's File menu would replace a file with one that does not give the image
/// back, once that is encrypted in place. Otherwise empty.
std::string overwriteWarning(api::Document image, Form form);

}  // namespace chaoscrypt::plugin

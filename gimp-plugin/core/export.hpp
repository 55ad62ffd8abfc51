// Encrypts a picture into a file, in any form.
#pragma once

#include "chaoscrypt/paint.hpp"
#include "core/encryption.hpp"

namespace chaoscrypt::plugin {

struct Destination {
  std::string path;
  bool replace = false;
  /// These two are for the veiled form.
  PaintStyle paint = PaintStyle::Smooth;
  bool sidecar = false;

  /// The picture's, and then the sidecar's.
  std::vector<std::string> paths() const;
};

/// `path`, with another extension if its own does not suit the form and the pixels.
std::string withFittingExtension(const std::string& path, Form form, PixelFormat pixels);

/// Throws if a name does not suit the form, or is that of the source or the key file.
void requireSuitable(const Destination& destination, Form form, const Source& source, const Keys& keys);

/// The name of the original that a veiled picture seals: the source file's, or that of a lossless copy.
std::string originalName(const Source& source);

/// Where one of the keys can decrypt, it is tried on the result before that is written. `shown` is the
/// source's picture in 8 or 16 bits, which only the veiled form needs.
Notices exportFile(const Source& source, Image shown, const Keys& keys, const Choices& choices,
                   const Destination& destination, Progress& progress);

}  // namespace chaoscrypt::plugin

// Hands a picture to the job, to be encrypted into a file.
#pragma once

#include "core/encryption.hpp"

namespace chaoscrypt::plugin {

/// The default comes first.
inline constexpr std::array kOfferedPaints{PaintStyle::Frosted, PaintStyle::Tinted, PaintStyle::Smooth,
                                           PaintStyle::Solid, PaintStyle::Noise};

struct Destination {
  std::string path;  ///< In a folder, which ends with a slash, the job chooses the name.
  bool replace = false;
  std::string spared{};  ///< A file that is never replaced, besides the source and the key file.

  job::IfExists ifExists() const { return replace ? job::IfExists::Replace : job::IfExists::Refuse; }
};

/// Throws unless it is the name of an ordinary file, there or not.
void requireFileName(const std::string& path);

/// `path`, with the usual extension if its own does not suit the form and the pixels.
std::string withFittingExtension(const std::string& path, Form form, const Source& source);

/// Throws if `path`, or its sidecar, is the source or the key file, or if it does not suit the form.
void requireSuitable(const std::string& path, Form form, const Source& source, const Keys& keys);

Notices exportFile(Source source, const Keys& keys, const Choices& choices, const Destination& destination,
                   Progress& progress);

}  // namespace chaoscrypt::plugin

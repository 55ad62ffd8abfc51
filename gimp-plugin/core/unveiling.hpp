// Gets the original out of a veiled file or a sidecar.
#pragma once

#include "chaoscrypt/veiled.hpp"
#include "core/decryption.hpp"

namespace chaoscrypt::plugin {

struct VeiledFile {
  std::string path;  ///< As the user knows it.
  Bytes sealed;      ///< The picture that carries the sealed part, or the sidecar.
  Bytes picture;     ///< The one that a sidecar belongs to, if it is at hand.
  Lock lock;
};

/// The file at `path`, or the sidecar beside it. None if there is no sign of the form. Throws if the sealed
/// part is lost or damaged.
std::optional<VeiledFile> findVeiledFile(const std::string& path);

/// With `salvage`, a file that was cut short after its sealed part opens too.
Unveiled unveil(const VeiledFile& file, const Keys& keys, bool salvage, Notices& notices, Progress& progress);

/// Throws if `path` is the veiled file, its sidecar or the key file.
void requireSavable(const std::string& path, const VeiledFile& file, const Keys& keys);
/// Only its owner can read the file.
void saveOriginal(const Unveiled& unveiled, const std::string& path, bool replace);

/// Decodes the original in memory, so that it reaches no disk unasked. Throws imageio::UnreadableImage.
Picture pictureOf(const Unveiled& unveiled, Notices& notices);

}  // namespace chaoscrypt::plugin

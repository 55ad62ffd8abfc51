// What is to be hidden: a file, or pixels.
#pragma once

#include <optional>
#include <string>

#include "imageio/image_reader.hpp"

namespace chaoscrypt::job {

struct Source {
  /// Reads and turns the picture. `path` is empty for a file without a name. With `codecFor` the picture may
  /// lie on a GPU, and then serves only for the veiled form.
  static Source read(InputFile file, const std::string& path, const imageio::ReadOptions& options = {},
                     const imageio::CodecFor& codecFor = {});

  /// For messages.
  std::string name() const { return file ? file->name() : path; }

  std::string path;
  std::optional<InputFile> file;  ///< That holds just this picture, if any does.
  imageio::Picture picture;       ///< As it is displayed.
  bool sideways = false;          ///< The picture lacks the turn that its file asks for.
};

/// The attachment in which the exact form keeps a whole file, where that holds more than pixels and metadata.
/// docs/format.md specifies it.
inline constexpr const char* kSourceAttachment = "source";

struct SealedSource {
  /// None for a later version.
  static std::optional<SealedSource> parse(ByteSpan attachment);
  Bytes encode() const;

  std::string name;
  ByteSpan contents;
};

}  // namespace chaoscrypt::job

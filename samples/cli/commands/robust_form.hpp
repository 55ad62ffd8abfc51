#pragma once

#include <optional>
#include <string>

#include "chaoscrypt/robust.hpp"
#include "formats/image_writer.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::cli {

/// What `encrypt --robust` does differently.
class RobustForm {
 public:
  static Options options();
  /// None without --robust.
  static std::optional<RobustForm> from(const Arguments& arguments);

  /// Writes the cipher image, and returns what its sender should be told of the loss.
  std::string encrypt(const Encryptor& encryptor, Image source, EncryptOptions options, OutputFile& file,
                      OutputFormat format) const;

 private:
  /// Scales the picture and the region down until the cipher image fits --max-side. False if it does as it
  /// is.
  bool shrink(const Encryptor& encryptor, Image& source, EncryptOptions& options) const;

  RobustOptions robust_;
  int maxSide_ = 0;
};

}  // namespace chaoscrypt::cli

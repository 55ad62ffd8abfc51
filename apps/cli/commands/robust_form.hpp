// What encrypt --robust adds.
#pragma once

#include <optional>
#include <string>

#include "chaoscrypt/robust.hpp"
#include "imageio/image_writer.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

/// What `encrypt --robust` does differently.
class RobustForm {
 public:
  static Options options();
  /// None without --robust.
  static std::optional<RobustForm> from(const Arguments& arguments);

  /// Writes the cipher image, and returns what its sender should be told of the loss.
  std::string encrypt(const Encryptor& encryptor, Image source, EncryptOptions options, DraftFile& file,
                      imageio::OutputFormat format, const std::string& mark) const;
  /// Equal for two runs only if they ask for the same.
  std::string identity() const {
    return "robust " + std::to_string(robust_.quality) + " " + std::to_string(maxSide_);
  }

 private:
  /// Scales the picture and the region down until the cipher image fits --max-side. False if it does as it
  /// is.
  bool shrink(const Encryptor& encryptor, Image& source, EncryptOptions& options) const;

  RobustOptions robust_;
  int maxSide_ = 0;
};

}  // namespace chaoscrypt::apps::cli

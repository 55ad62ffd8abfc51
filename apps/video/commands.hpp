// Encrypting, decrypting and verifying a video.
#pragma once

#include <string>

#include "coverage.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::video {

/// Both report on the standard output, and throw a Failure unless all is well.
void encryptVideo(const std::string& input, const Arguments& arguments,
                  const CoverageOptions& coverageOptions);
/// Without --output it only verifies.
void decryptVideo(const std::string& input, const Arguments& arguments);

}  // namespace chaoscrypt::apps::video

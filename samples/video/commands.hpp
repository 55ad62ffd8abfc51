#pragma once

#include <string>

#include "coverage.hpp"
#include "keys.hpp"

namespace chaoscrypt::video {

struct Job {
  std::string input;
  std::string output;  ///< Empty to verify only.
  bool force = false;
  std::string context;
  KeyOptions keys;
};

/// Both report on the standard output, and throw a Failure unless all is well.
void encryptVideo(const Job& job, const CoverageOptions& coverageOptions);
void decryptVideo(const Job& job, bool salvage);

}  // namespace chaoscrypt::video

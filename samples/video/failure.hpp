#pragma once

#include <cerrno>
#include <cstring>
#include <iostream>
#include <opencv2/chaoscrypt/error.hpp>
#include <string>

#include "kit/program.hpp"

namespace cc = cv::chaoscrypt;

namespace chaoscrypt::video {

using kit::Failure;
using kit::kFailedStatus;
using kit::kUsageStatus;

inline constexpr const char* kProgram = "chaoscrypt-video";

/// With kit's two, the exit statuses of `chaoscrypt`.
inline constexpr int kWrongKeyStatus = 3;
inline constexpr int kDamagedStatus = 4;
inline constexpr int kNotEncryptedStatus = 5;

inline int statusOf(const cv::Exception& error) {
  switch (cc::errorCode(error)) {
    case cc::ERROR_WRONG_KEY:
      return kWrongKeyStatus;
    case cc::ERROR_DAMAGED:
      return kDamagedStatus;
    case cc::ERROR_NOT_ENCRYPTED:
      return kNotEncryptedStatus;
    case cc::ERROR_BAD_ARGUMENT:
    case cc::ERROR_CHAOS_REFUSED:
      return kUsageStatus;
    default:
      return kFailedStatus;
  }
}

/// Runs `work`, and puts `prefix` in front of any error of the library's.
template <class Work>
auto about(const std::string& prefix, Work&& work) {
  try {
    return work();
  } catch (const cv::Exception& error) {
    throw Failure(statusOf(error), prefix + error.err);
  }
}

/// `action` is "read" or "written". The cause comes from errno.
inline Failure fileFailure(const std::string& path, const char* action) {
  const std::string cause = std::strerror(errno);
  return {kFailedStatus, path + ": cannot be " + action + ": " + cause + "."};
}

inline void warn(const std::string& message) {
  std::cerr << kProgram << ": warning: " << message << '\n';
}

}  // namespace chaoscrypt::video

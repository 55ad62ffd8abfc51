#pragma once

#include <stdexcept>
#include <string>

namespace chaoscrypt {

enum class ErrorCode {
  NotEncrypted,   ///< No footer or envelope was found.
  WrongKey,       ///< The header is whole, and no slot opens with this key.
  Damaged,        ///< Encrypted once, and changed since.
  NewerFormat,    ///< Written by a later release.
  ChaosRefused,   ///< Scheme `chaos`, which the caller did not ask for.
  BadArgument,    ///< The call itself is wrong.
  LimitExceeded,  ///< Past a bound of limits.hpp.
  NoGpu,          ///< No CUDA device, driver or build.
  GpuFailure,     ///< A CUDA call failed.
  System,         ///< OpenSSL or the operating system failed.
};

/// Every failure of the engine. The message gives the cause and the way out, and names no file.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace chaoscrypt

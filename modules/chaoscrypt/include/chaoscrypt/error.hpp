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

/// A way out that each program offers under a name of its own, such as an option or a button.
enum class Remedy {
  None,
  Salvage,
  AllowChaos,
  RaisePassphraseCost,
  RaisePixelLimit,
  UseLessMemory,
  ScaleBeforeSending,  ///< For the sender of a robust image that a site has resized.
  AllowWeakPassphrase,
  AllowLoss,
  Replace,
  PassOrHideWhole,  ///< For a picture in which nothing was found.
  PassEmptyVideo,
  HideAsFile,
  LeaveOutExtras,
  OpenSidecarAlone,
  TakeExcerpt,
  TakeWholeGops,
  SayFrameNumbering,
  UseSidecar,
  SayMaskColour,
};

/// Every failure of the engine. The message gives the cause and the way out, and names no file and no option.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, Remedy remedy = Remedy::None)
      : std::runtime_error(message), code_(code), remedy_(remedy) {}
  ErrorCode code() const noexcept { return code_; }
  Remedy remedy() const noexcept { return remedy_; }

 protected:
  ErrorCode code_;
  Remedy remedy_;
};

}  // namespace chaoscrypt

// How a veiled picture was painted, which is sealed with its original so that it can be painted again.
// docs/format-veiled.md specifies it.
#pragma once

#include "job/picture/hide.hpp"

namespace chaoscrypt::job {

inline constexpr const char* kBoxesAttachment = "boxes";

struct SealedBoxes {
  /// None if the attachments have none. Throws NewerFormat or Damaged.
  static std::optional<SealedBoxes> among(const Attachments& attachments);
  static Bytes encode(const Covering& covering, const HideOptions& options);

  Cover cover;
  HideOptions options;  ///< Those of the veiled form.
};

}  // namespace chaoscrypt::job

// Keeps account of the frames or pieces that do not open.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shell/failure.hpp"

namespace chaoscrypt::apps::video {

class Opening {
 public:
  /// If none of so many opens, the key or the file is wrong as a whole. Salvage reads on.
  static constexpr std::uint64_t kAttempts = 25;

  /// Returns the fault, for a report.
  std::string failed(const std::string& name, const Error& error) {
    if (error.code() == ErrorCode::NotEncrypted) return "not encrypted";
    if (!refusal_) refusal_.emplace(name, error);
    return error.code() == ErrorCode::WrongKey ? "encrypted with another key" : "cannot be opened";
  }
  void succeeded() { anyOpened_ = true; }

  bool anyOpened() const { return anyOpened_; }
  /// Throws the first error, unless any has opened or none was encrypted.
  void explain() const {
    if (!anyOpened_ && refusal_) throw Failure(*refusal_);
  }

 private:
  std::optional<Failure> refusal_;
  bool anyOpened_ = false;
};

/// `salvaged` names what was written, if anything.
inline Failure notAsRecorded(const std::string& name, const std::string& salvaged) {
  return {Status::Damaged, name + ": damaged: it is not the video that was recorded. " +
                               (salvaged.empty() ? "decrypt --salvage restores what is left."
                                                 : "What could be restored is in " + salvaged + ".")};
}

}  // namespace chaoscrypt::apps::video

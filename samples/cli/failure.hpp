#pragma once

#include <stdexcept>
#include <string>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::cli {

enum class Status { Done = 0, InputOutput = 1, Usage = 2, WrongKey = 3, Damaged = 4, NotEncrypted = 5 };

struct Failure : std::runtime_error {
  Failure(Status exitStatus, const std::string& message) : std::runtime_error(message), status(exitStatus) {}
  Status status;
};

inline Status statusOf(ErrorCode code) {
  if (code == ErrorCode::WrongKey) return Status::WrongKey;
  if (code == ErrorCode::Damaged) return Status::Damaged;
  if (code == ErrorCode::NotEncrypted) return Status::NotEncrypted;
  return code == ErrorCode::BadArgument || code == ErrorCode::ChaosRefused ? Status::Usage
                                                                           : Status::InputOutput;
}

/// Runs `work`, and puts the name of the file in front of any error of the engine's.
template <class Work>
auto about(const std::string& name, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Failure(statusOf(error.code()), name + ": " + error.what());
  }
}

}  // namespace chaoscrypt::cli

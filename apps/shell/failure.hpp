// How a program fails: one line and an exit status.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "files/descriptor.hpp"

namespace chaoscrypt::apps {

/// The values are the exit statuses.
enum class Status : std::uint8_t {
  Done = 0,
  InputOutput = 1,
  Usage = 2,
  WrongKey = 3,
  Damaged = 4,
  NotEncrypted = 5,
  Interrupted = 130
};

/// The message names the thing, the cause and the way out.
class Failure : public std::runtime_error {
 public:
  Failure(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  /// An error of the engine's about the file or option `name`.
  Failure(const std::string& name, const Error& error);
  Status status() const { return status_; }

 private:
  Status status_;
};

/// Runs `work`, and puts `name` in front of any error of the engine's.
template <class Work>
auto about(const std::string& name, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Failure(name, error);
  }
}

/// Runs `work`, and turns whatever it throws into one line and a status. `name`, which may be empty, is put
/// in front of errors that name nothing.
Status reporting(const std::string& name, const std::function<Status()>& work);

/// The status of a run with two parts: the failure that they share, or InputOutput for different ones.
Status combined(Status first, Status second);

}  // namespace chaoscrypt::apps

#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace chaoscrypt::kit {

inline constexpr int kFailedStatus = 1;
inline constexpr int kUsageStatus = 2;

/// Ends the program with a message and an exit status.
struct Failure : std::runtime_error {
  Failure(int exitStatus, const std::string& message) : std::runtime_error(message), status(exitStatus) {}
  int status;
};

/// From now on Ctrl-C only sets wasInterrupted(). A video that is cut off without its index cannot be played.
void deferInterrupt();
bool wasInterrupted();
/// For a run that stopped early because of that.
Failure interruption();

/// The body of main(). It prints any exception as "name: message"; all but a Failure give kFailedStatus, as
/// does a standard output that could not be written.
int runProgram(const char* name, const std::function<int()>& body);

}  // namespace chaoscrypt::kit

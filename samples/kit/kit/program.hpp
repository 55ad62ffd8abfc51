// The body of a sample's main().
#pragma once

#include <opencv2/core.hpp>

#include "shell/command.hpp"
#include "shell/interrupts.hpp"

namespace chaoscrypt::kit {

/// For a run that stopped early.
inline apps::Failure interruption() {
  return {apps::Status::Interrupted, "interrupted. The frames so far are written."};
}

/// A sample's statuses have meanings of their own, so every error of a library's gives 1.
inline int runSample(const char* name, const apps::Command& command, int argc, char** argv) {
  return apps::runProgram({name}, [&] {
    try {
      return apps::runCommand(command, {argv + 1, argv + argc});
    } catch (const cv::Exception& error) {
      throw apps::Failure(apps::Status::InputOutput, error.err);
    } catch (const Error& error) {
      throw apps::Failure(apps::Status::InputOutput, error.what());
    }
  });
}

}  // namespace chaoscrypt::kit

#include "kit/program.hpp"

#include <csignal>
#include <cstdio>
#include <opencv2/core.hpp>

namespace chaoscrypt::kit {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

void deferInterrupt() {
  std::signal(SIGINT, [](int) { interrupted = 1; });
}

bool wasInterrupted() {
  return interrupted != 0;
}

Failure interruption() {
  return {128 + SIGINT, "interrupted. The frames so far are written."};
}

int runProgram(const char* name, const std::function<int()>& body) {
  const auto report = [name](int status, const char* message) {
    std::fprintf(stderr, "%s: %s\n", name, message);
    return status;
  };
  try {
    const int status = body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      return report(kFailedStatus, "the standard output cannot be written.");
    return status;
  } catch (const Failure& failure) {
    return report(failure.status, failure.what());
  } catch (const cv::Exception& error) {
    return report(kFailedStatus, error.err.c_str());
  } catch (const std::bad_alloc&) {
    return report(kFailedStatus, "out of memory.");
  } catch (const std::exception& error) {
    return report(kFailedStatus, error.what());
  }
}

}  // namespace chaoscrypt::kit

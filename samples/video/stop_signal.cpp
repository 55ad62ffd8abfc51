#include "stop_signal.hpp"

#include <atomic>
#include <csignal>

#include "kit/program.hpp"

namespace chaoscrypt::video {
namespace {

std::atomic<bool> requested{false};  // NOLINT(*-non-const-global-variables): all that a handler can reach.

}  // namespace

void catchStopSignals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    // nohup's choice stands.
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = [](int /*signal*/) { requested = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(signal, &action, nullptr);
  }
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
}

bool stopRequested() {
  return requested;
}

void failIfStopped() {
  if (stopRequested()) throw kit::Failure(kit::kFailedStatus, "interrupted; nothing was written.");
}

}  // namespace chaoscrypt::video

#include "shell/interrupts.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <fstream>

#include "files/temporary_name.hpp"

namespace chaoscrypt::apps {
namespace {

/// A signal handler can reach only static, lock-free data.
struct Pending {
  std::atomic<const SavedTerminal*> terminal;
  std::atomic<bool> deferring;
  std::atomic<std::int64_t> interruptedAt;  // In milliseconds; 0 for never.
};

Pending& pending() {
  static Pending state;
  return state;
}

/// `timeout` and shells send one signal twice, to the program and to its group.
bool isDeferred(int signal) {
  if (!pending().deferring || signal == SIGQUIT) return false;
  const std::int64_t now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  std::int64_t first = 0;
  return pending().interruptedAt.compare_exchange_strong(first, now) || now - first < 1000;
}

void undoAndDie(int signal) {
  if (isDeferred(signal)) return;
  TemporaryName::removeAll();
  if (const SavedTerminal* terminal = pending().terminal) terminal->restore();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void guardProcess() {
  // Opened the wrong way round, so that using one still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 &&
        open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream)
      _exit(1);
  }
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  // The limit does not hold for a core that goes to a program. This empties it.
  std::ofstream("/proc/self/coredump_filter") << "0";
}

void handleInterrupts() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // Under nohup, a signal that is ignored stays so.
    if (std::signal(signal, undoAndDie) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void deferInterrupts() {
  pending().deferring = true;
}

bool wasInterrupted() {
  return pending().interruptedAt != 0;
}

SavedTerminal::SavedTerminal(int descriptor, const termios& modes) : descriptor_(descriptor), modes_(modes) {
  pending().terminal = this;
}

SavedTerminal::~SavedTerminal() {
  restore();
  pending().terminal = nullptr;
  TemporaryName::stayIfEnding();
}

}  // namespace chaoscrypt::apps

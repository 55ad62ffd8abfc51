// The one signal handler.
#pragma once

#include <termios.h>

#include <atomic>
#include <string>

/// What must be undone when a signal ends the program.
namespace chaoscrypt::apps {

/// Call first. No file then gets the number of a closed standard stream, and no core dump holds a key or a
/// picture.
void guardProcess();
/// It also turns a closed pipe and a file size limit into errors of the write that meets them.
void handleInterrupts();
/// From now on SIGINT, SIGTERM and SIGHUP only set wasInterrupted(), so that a recording can be closed.
/// Another one, a second or more later, ends the program.
void deferInterrupts();
bool wasInterrupted();

/// Terminal modes that are put back with this object, or by a signal. One exists at a time.
class SavedTerminal {
 public:
  SavedTerminal(int descriptor, const termios& modes);
  SavedTerminal(const SavedTerminal&) = delete;
  SavedTerminal& operator=(const SavedTerminal&) = delete;
  ~SavedTerminal();

  /// Also drops what was typed, so that half a passphrase does not reach the shell.
  void restore() const { tcsetattr(descriptor_, TCSAFLUSH, &modes_); }

 private:
  int descriptor_;
  termios modes_;
};

}  // namespace chaoscrypt::apps

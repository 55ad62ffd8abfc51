// Asks for a passphrase.
#include "shell/key_options.hpp"

#include <fcntl.h>

#include "files/descriptor.hpp"
#include "shell/console.hpp"
#include "shell/failure.hpp"
#include "shell/interrupts.hpp"

namespace chaoscrypt::apps {
namespace {

/// A terminal silently drops what is typed beyond this.
constexpr std::size_t kLineBytes = 4095;

Key ask(int terminal, std::string_view question) {
  writeAll(terminal, question, "the terminal");
  SecretBytes line;
  std::uint8_t byte = 0;
  while (read(terminal, &byte, 1) == 1 && byte != '\n') line.push_back(byte);
  if (byte != '\n') {
    writeAll(terminal, std::string_view("\n"), "the terminal");
    throw Failure(Status::Usage, "no passphrase was entered.");
  }
  if (line.size() >= kLineBytes)
    throw Failure(Status::Usage, "the passphrase is too long for a terminal. Give --passphrase-file.");
  return about("", [&] { return Key::fromPassphrase(ByteSpan(line).text()); });
}

/// Calls `talk` with the terminal, whose echo is off meanwhile.
template <class Talk>
Key unechoed(Talk talk) {
  const Descriptor terminal(open("/dev/tty", O_RDWR | O_CLOEXEC));
  termios modes{};
  if (!terminal.isOpen() || tcgetattr(terminal.number(), &modes) != 0) {
    throw Failure(Status::Usage,
                  "there is no terminal to ask for a passphrase on. Give --key-file or --passphrase-file.");
  }
  const SavedTerminal saved(terminal.number(), modes);
  modes.c_lflag = (modes.c_lflag & ~ECHO) | ECHONL | ICANON;
  modes.c_iflag |= ICRNL | IUTF8;
  modes.c_cc[VSUSP] = _POSIX_VDISABLE;  // After Ctrl-Z and `fg`, the shell would leave the echo on.
  if (tcsetattr(terminal.number(), TCSAFLUSH, &modes) != 0)
    throw systemFailure("the terminal's echo", "turned off");

  return talk(terminal.number());
}

}  // namespace

Key askPassphrase() {
  return unechoed([](int terminal) { return ask(terminal, "Passphrase: "); });
}

Key askNewPassphrase(const std::string& name, const job::KeyOptions& options) {
  return unechoed([&](int terminal) {
    constexpr int kTries = 3;
    Key key = ask(terminal, name + ": ");
    for (int tries = 1; tries < kTries && key.isWeak() && !options.allowWeakPassphrase; ++tries)
      key = ask(terminal, "That is too easy to guess. Take more words.\n" + name + ": ");
    job::requireStrong(key, options);
    if (ask(terminal, "Once more: ").material().text() != key.material().text())
      throw Failure(Status::Usage, "the two passphrases differ.");
    return key;
  });
}

}  // namespace chaoscrypt::apps

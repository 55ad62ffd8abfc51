#include "prompt.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include "failure.hpp"

namespace chaoscrypt::cli {
namespace {

SecretBytes ask(std::string_view question) {
  const int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
  termios usual{};
  if (terminal < 0 || tcgetattr(terminal, &usual) != 0) {
    throw Failure(Status::Usage,
                  "there is no terminal to ask for a passphrase on. Give --key-file or --passphrase-file.");
  }
  termios hidden = usual;
  hidden.c_lflag = (hidden.c_lflag & ~ECHO) | ECHONL;
  SecretBytes line;
  if (tcsetattr(terminal, TCSAFLUSH, &hidden) == 0 && write(terminal, question.data(), question.size()) > 0) {
    for (std::uint8_t byte = 0; read(terminal, &byte, 1) == 1 && byte != '\n';) line.push_back(byte);
  }
  tcsetattr(terminal, TCSAFLUSH, &usual);
  close(terminal);
  return line;
}

}  // namespace

Key askPassphrase(bool twice) {
  const SecretBytes passphrase = ask("Passphrase: ");
  Key key = Key::fromPassphrase(ByteSpan(passphrase).text());
  if (twice && ask("Once more: ") != passphrase) throw Failure(Status::Usage, "the two passphrases differ.");
  return key;
}

}  // namespace chaoscrypt::cli

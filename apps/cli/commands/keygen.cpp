// chaoscrypt keygen.
#include "chaoscrypt/key.hpp"
#include "commands/commands.hpp"
#include "files/output_file.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

Status keygen(const Arguments& arguments) {
  arguments.exclude("passphrase", {"x25519"});
  const bool words = arguments.has("passphrase");
  const std::string path = words && !arguments.has("output") ? "-" : arguments.text("output");
  if (path.empty() || !arguments.operands().empty())
    throw Failure(Status::Usage, "give the key file's name with -o, as in `chaoscrypt keygen -o my.key`.");
  OutputFile file(path, Access::OwnerOnly, arguments.has("force"));
  const Key key = words                     ? Key::generatePassphrase()
                  : arguments.has("x25519") ? Key::generateIdentity()
                                            : Key::generateRaw();
  std::string text = words ? std::string(key.material().text()) : key.toFileText();
  SecretBytes contents(text.begin(), text.end());
  if (words) contents.push_back('\n');
  wipe(text.data(), text.size());
  file.writeVerified(contents);
  file.commit();
  if (key.kind() == Key::Kind::Identity && path != "-") print(key.recipient().toText() + '\n');
  if (!words && path != "-") say(path + ": its fingerprint is " + key.fingerprint() + ".");
  return Status::Done;
}

}  // namespace

Command keygenCommand() {
  return {"keygen",
          "Make a key file, or a passphrase.",
          "-o FILE [--x25519] | --passphrase [-o FILE]",
          {{"output", "FILE", "The key file, which only you can read; or - for standard output.", 'o'},
           {"x25519", nullptr,
            "Make a key pair, and print its recipient: a line with which others can encrypt for you, but not "
            "decrypt."},
           {"passphrase", nullptr, "Print seven random words, or write them to the file."},
           {"force", nullptr, "Replace a file that exists. Whatever its key encrypted is then lost.", 'f'}},
          "  chaoscrypt keygen -o my.key\n"
          "  chaoscrypt keygen --x25519 -o ana.key > ana.recipient\n"
          "  chaoscrypt keygen --passphrase\n",
          keygen};
}

}  // namespace chaoscrypt::apps::cli

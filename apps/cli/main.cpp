// The command line: picks a command.
#include <algorithm>

#include "chaoscrypt/envelope.hpp"
#include "commands/commands.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

/// The engine names a way out in words; this is the option for it.
const char* optionFor(Remedy remedy) {
  switch (remedy) {
    case Remedy::None:
      break;
    case Remedy::Salvage:
      return " Add --salvage.";
    case Remedy::AllowChaos:
      return " Add --allow-chaos.";
    case Remedy::RaisePassphraseCost:
      return " Raise it with --max-passphrase-cost.";
    case Remedy::RaisePixelLimit:
      return " If the picture is that large, raise the limit with --max-pixels.";
    case Remedy::UseLessMemory:
      return " For many files, fewer --jobs take less.";
    case Remedy::ScaleBeforeSending:
      return " --max-side does that.";
  }
  return "";
}

std::string programHelp(const std::vector<Command>& commands) {
  std::string text =
      "Usage: chaoscrypt COMMAND [OPTION]...\n"
      "Encrypts an image, or regions of it, into an image, and restores it bit for bit.\n\nCommands:\n";
  for (const Command& command : commands) text += helpEntry(command.name, command.summary, 12);
  return text + R"(
Examples:
  chaoscrypt keygen -o my.key
  chaoscrypt encrypt photo.jpg -o public.jpg --veil --region 160,50,130,140 --key-file my.key
  chaoscrypt decrypt public.jpg -o original.jpg --key-file my.key

`chaoscrypt COMMAND --help` lists a command's options, and `chaoscrypt --version` prints the version.
Exit status: 0 done, 1 input or output failed, 2 usage, 3 wrong key, 4 damaged, 5 not encrypted.
)";
}

Status run(std::vector<std::string> words) {
  const std::vector<Command> commands{keygenCommand(), encryptCommand(), decryptCommand(),
                                      rekeyCommand(),  inspectCommand(), analyzeCommand(),
                                      detectCommand(), getModelCommand()};
  if (words.empty()) throw Failure(Status::Usage, "give a command. `chaoscrypt --help` lists them.");
  if (words[0] == "--version" || words[0] == "-V") {
    print(versionText() + " (format " + std::to_string(kFormatVersion) + ")\n");
    return Status::Done;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() == 1) {
      print(programHelp(commands));
      return Status::Done;
    }
    words = {words[1], "--help"};
  }
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const Command& known) { return known.name == words[0]; });
  if (command == commands.end())
    throw Failure(Status::Usage, words[0] + ": not a command. `chaoscrypt --help` lists them.");
  return runCommand(*command, {words.begin() + 1, words.end()});
}

}  // namespace

}  // namespace chaoscrypt::apps::cli

int main(int argc, char** argv) {
  namespace apps = chaoscrypt::apps;
  return apps::runProgram({"chaoscrypt", apps::cli::optionFor}, [&] {
    return apps::cli::run({argv + 1, argv + argc});
  });
}

#include <algorithm>

#include "chaoscrypt/envelope.hpp"
#include "files/interrupts.hpp"
#include "shell/command.hpp"
#include "shell/console.hpp"
#include "shell/help.hpp"

namespace chaoscrypt::cli {

#define CHAOSCRYPT_COMMAND(describe) Command describe();
#include "commands.inc"
#undef CHAOSCRYPT_COMMAND

namespace {

std::vector<Command> allCommands() {
  return {
#define CHAOSCRYPT_COMMAND(describe) describe(),
#undef CHAOSCRYPT_COMMAND
  };
}

Status run(std::vector<std::string> words) {
  const std::vector<Command> commands = allCommands();
  if (words.empty()) throw Failure(Status::Usage, "give a command. `chaoscrypt --help` lists them.");
  if (words[0] == "--version" || words[0] == "-V") {
    print("chaoscrypt " CHAOSCRYPT_VERSION " (format " + std::to_string(kFormatVersion) + ")\n");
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

  const Arguments arguments(command->name, command->options, {words.begin() + 1, words.end()});
  if (!arguments.has("help")) return command->run(arguments);
  print(commandHelp(*command));
  return Status::Done;
}

}  // namespace
}  // namespace chaoscrypt::cli

int main(int argc, char** argv) {
  namespace cli = chaoscrypt::cli;
  cli::guardProcess();
  cli::handleInterrupts();
  return static_cast<int>(cli::reporting("", [&] { return cli::run({argv + 1, argv + argc}); }));
}

#include "shell/command.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "chaoscrypt/envelope.hpp"
#include "shell/console.hpp"
#include "shell/interrupts.hpp"

namespace chaoscrypt::apps {
namespace {

constexpr std::size_t kColumns = 100;

Program& running() {
  static Program self{"chaoscrypt"};
  return self;
}

std::string helpOf(const Command& command, const Options& options) {
  std::string text;
  std::istringstream ways(command.synopsis);
  for (std::string way; std::getline(ways, way);)
    text.append(text.empty() ? "Usage: " : "       ").append(invocation(command.name) + ' ' + way + '\n');
  text += command.summary + "\n\nOptions:\n";
  for (const Option& option : joined({options, {{"help", nullptr, "Show this text.", 'h'}}})) {
    std::string term = option.letter != 0 ? std::string{'-', option.letter, ',', ' '} : "    ";
    term.append("--").append(option.name);
    if (option.value != nullptr) term.append(" ").append(option.value);
    text += helpEntry(
        term, std::string(option.help) + ((option.traits & kRepeatable) != 0 ? " Repeatable." : ""), 32);
  }
  return text + "\nExamples:\n" + command.examples;
}

}  // namespace

std::string helpEntry(const std::string& term, std::string_view text, std::size_t indent) {
  std::string result = "  " + term + "  ";
  result.resize(std::max(result.size(), indent), ' ');
  while (text.size() > kColumns - indent) {
    const std::size_t space = text.rfind(' ', kColumns - indent);
    if (space == std::string_view::npos) break;
    result.append(text.substr(0, space)).append("\n").append(indent, ' ');
    text.remove_prefix(space + 1);
  }
  return result.append(text).append("\n");
}

const Program& program() {
  return running();
}

std::string invocation(const std::string& command) {
  return program().name + (command.empty() ? "" : ' ' + command);
}

std::string versionText() {
  return "chaoscrypt " CHAOSCRYPT_VERSION;
}

int runProgram(const Program& self, const std::function<Status()>& body) {
  running() = self;
  guardProcess();
  handleInterrupts();
  return static_cast<int>(reporting("", [&] {
    const Status status = body();
    if (status == Status::Done && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0))
      throw Failure(Status::InputOutput, "the standard output cannot be written.");
    return status;
  }));
}

Status runOneOf(const std::vector<Command>& commands, const char* purpose, const char* examples,
                std::vector<std::string> words) {
  const std::string lists = "`" + program().name + " --help` lists them.";
  if (words.empty()) throw Failure(Status::Usage, "give a command. " + lists);
  if (words[0] == "--version" || words[0] == "-V") {
    print(versionText() + " (format " + std::to_string(kFormatVersion) + ")\n");
    return Status::Done;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() > 1) return runOneOf(commands, purpose, examples, {words[1], "--help"});
    std::string text = "Usage: " + program().name + " COMMAND [OPTION]...\n" + purpose + "\n\nCommands:\n";
    for (const Command& command : commands) text += helpEntry(command.name, command.summary, 13);
    print(
        text + "\nExamples:\n" + examples + "\n`" + program().name +
        " COMMAND --help` lists a command's options, and --version prints the version.\n"
        "Exit status: 0 done, 1 input or output failed, 2 usage, 3 wrong key, 4 damaged, 5 not encrypted.\n");
    return Status::Done;
  }
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const Command& known) { return known.name == words[0]; });
  // An address can hold a password.
  if (command == commands.end())
    throw Failure(Status::Usage, words[0].substr(0, words[0].find("://")) + ": not a command. " + lists);
  return runCommand(*command, {words.begin() + 1, words.end()});
}

Status runCommand(const Command& command, const std::vector<std::string>& words) {
  Options options = command.options;
  if (command.name.empty()) options.push_back({"version", nullptr, "Show the version."});
  const Arguments arguments(command.name, options, words);
  if (arguments.has("help") || arguments.has("version")) {
    print(arguments.has("help") ? helpOf(command, options) : versionText() + '\n');
    return Status::Done;
  }
  if (!command.takesOperands && !arguments.operands().empty())
    throw Failure(Status::Usage, "'" + arguments.operands().front() + "' belongs to no option. See --help.");
  return command.run(arguments);
}

}  // namespace chaoscrypt::apps

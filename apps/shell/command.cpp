#include "shell/command.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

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
    text += helpEntry(term, std::string(option.help) + (option.repeatable ? " Repeatable." : ""), 32);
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

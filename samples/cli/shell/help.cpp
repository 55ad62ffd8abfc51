#include "shell/help.hpp"

#include <algorithm>

namespace chaoscrypt::cli {
namespace {

constexpr std::size_t kColumns = 100;

/// `term`, then `text` wrapped into the columns from `indent` on.
std::string entry(const std::string& term, std::string_view text, std::size_t indent) {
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

}  // namespace

std::string programHelp(const std::vector<Command>& commands) {
  std::string text =
      "Usage: chaoscrypt COMMAND [OPTION]...\n"
      "Encrypts an image, or regions of it, into an image, and restores it bit for bit.\n\nCommands:\n";
  for (const Command& command : commands) text += entry(command.name, command.summary, 12);
  return text + R"(
Examples:
  chaoscrypt keygen -o my.key
  chaoscrypt encrypt photo.jpg -o hidden.png --region 160,50,130,140 --key-file my.key
  chaoscrypt decrypt hidden.png -o photo.png --key-file my.key

`chaoscrypt COMMAND --help` lists a command's options, and `chaoscrypt --version` prints the version.
Exit status: 0 done, 1 input or output failed, 2 usage, 3 wrong key, 4 damaged, 5 not encrypted.
)";
}

std::string commandHelp(const Command& command) {
  std::string text = "Usage: chaoscrypt " + command.name + " " + command.synopsis + "\n" + command.summary +
                     "\n\nOptions:\n";
  for (const Option& option : joined({command.options, {{"help", nullptr, "Show this text.", 'h'}}})) {
    std::string term = option.letter != 0 ? std::string{'-', option.letter, ',', ' '} : "    ";
    term.append("--").append(option.name);
    if (option.value != nullptr) term.append(" ").append(option.value);
    text += entry(term, std::string(option.help) + (option.repeatable ? " Repeatable." : ""), 32);
  }
  return text + "\nExamples:\n" + command.examples;
}

}  // namespace chaoscrypt::cli

// A program and its commands: their options, their help and the body of main().
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shell/arguments.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps {

struct Program {
  std::string name;
  /// What this program adds to an error's message to offer a remedy, such as " Add --salvage."
  const char* (*wording)(Remedy) = [](Remedy) { return ""; };
};

/// What the help, the parser and the completion know of a command.
struct Command {
  std::string name;     ///< Empty for a program that is one command. That also takes --version.
  std::string summary;  ///< For a list of commands it is one line.
  std::string
      synopsis;  ///< What follows the name, such as "FILE... [--json]". Each line is one way to call it.
  Options options;
  std::string examples;  ///< Whole lines.
  std::function<Status(const Arguments&)> run;
  bool takesOperands = true;
};

/// The body of main(). It guards the process, handles signals, and turns whatever `body` throws, or a
/// standard output that cannot be written, into one line and a status.
int runProgram(const Program& self, const std::function<Status()>& body);
/// The one that runs.
const Program& program();
/// Such as "chaoscrypt encrypt".
std::string invocation(const std::string& command);
/// Such as "chaoscrypt 2.0.0".
std::string versionText();

/// Runs the command that the first word names, or prints the program's help. `examples` are whole lines.
Status runOneOf(const std::vector<Command>& commands, const char* purpose, const char* examples,
                std::vector<std::string> words);

/// Runs it on these words, or prints its help.
Status runCommand(const Command& command, const std::vector<std::string>& words);
/// A line of help: `term`, then `text` wrapped into the columns from `indent` on. The shell's completion
/// reads these.
std::string helpEntry(const std::string& term, std::string_view text, std::size_t indent);

}  // namespace chaoscrypt::apps

#pragma once

#include <string>
#include <vector>

#include "shell/arguments.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::cli {

/// What the help, the parser and the completion know of a command. commands.inc lists them.
struct Command {
  std::string name;
  std::string summary;   ///< One line, for the list of commands.
  std::string synopsis;  ///< What follows the name, such as "FILE... [--json]".
  Options options;
  std::string examples;  ///< Whole lines.
  Status (*run)(const Arguments&);
};

}  // namespace chaoscrypt::cli

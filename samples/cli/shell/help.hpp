#pragma once

#include "shell/command.hpp"

/// completion.bash reads these texts: a command or an option starts a line, after an indent.
namespace chaoscrypt::cli {

std::string programHelp(const std::vector<Command>& commands);
std::string commandHelp(const Command& command);

}  // namespace chaoscrypt::cli

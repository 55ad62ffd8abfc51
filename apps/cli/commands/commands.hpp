// Every command. main.cpp lists them in the order of the help.
#pragma once

#include "shell/command.hpp"

namespace chaoscrypt::apps::cli {

Command keygenCommand();
Command encryptCommand();
Command decryptCommand();
Command rekeyCommand();
Command reviseCommand();
Command verifyCommand();
Command inspectCommand();
Command analyzeCommand();
Command detectCommand();
Command getModelCommand();

}  // namespace chaoscrypt::apps::cli

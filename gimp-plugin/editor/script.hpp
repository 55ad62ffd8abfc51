#pragma once

#include <string>

#include "editor/actions.hpp"

/// The procedures without a dialog.
namespace chaoscrypt::plugin {

Result encryptForScript(const Target& target, const std::string& passphraseFile, const Choices& choices);
Result decryptForScript(const Target& target, const std::string& passphraseFile, bool inPlace);

}  // namespace chaoscrypt::plugin

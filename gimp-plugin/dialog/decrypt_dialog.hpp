#pragma once

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Asks, and decrypts. Throws Cancelled if the user gives up, or has been told that no key would help.
Result runDecryptDialog(const Target& target);

/// Asks for a file first.
Result runOpenDialog();

}  // namespace chaoscrypt::plugin

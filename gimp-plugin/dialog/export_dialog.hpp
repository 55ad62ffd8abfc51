// Filters > Encryption > Export Encrypted.
#pragma once

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Asks, and writes the file. Throws Cancelled if the user gives up.
Result runExportDialog(const Target& target);

}  // namespace chaoscrypt::plugin

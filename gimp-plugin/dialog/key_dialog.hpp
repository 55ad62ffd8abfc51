// Filters > Encryption > Make a Key.
#pragma once

#include "core/keys.hpp"

namespace chaoscrypt::plugin {

/// Asks, and writes the key's files. Throws Cancelled if the user gives up.
Keys runKeyDialog();

}  // namespace chaoscrypt::plugin

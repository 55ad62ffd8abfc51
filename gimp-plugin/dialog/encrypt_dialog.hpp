#pragma once

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Asks, and encrypts. Throws Cancelled if the user gives up.
Result runEncryptDialog(const Target& target, Form form);

}  // namespace chaoscrypt::plugin

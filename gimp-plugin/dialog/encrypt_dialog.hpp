#pragma once

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Asks, and encrypts. Throws Cancelled if the user gives up. `robust` overrides the remembered form.
Result runEncryptDialog(const Target& target, bool robust);

}  // namespace chaoscrypt::plugin

// Filters > Encryption > Select Faces.
#pragma once

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Asks what to look for, offers the models that are missing, and selects. Throws Cancelled if the user gives
/// up.
Result runSelectDialog(const Target& target);

}  // namespace chaoscrypt::plugin

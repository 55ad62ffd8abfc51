// Offers to download a finder's model.
#pragma once

#include "detect/models.hpp"

namespace chaoscrypt::plugin {

/// Returns once the model is there. Throws Cancelled if the user gives up.
void runModelDialog(const detect::Model& model);

}  // namespace chaoscrypt::plugin

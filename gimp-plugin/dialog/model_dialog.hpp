// Offers to download the face model.
#pragma once

namespace chaoscrypt::plugin {

/// Returns once the model is there. Throws Cancelled if the user gives up.
void runModelDialog();

}  // namespace chaoscrypt::plugin

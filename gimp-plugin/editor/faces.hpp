// Selects the faces that libs/detect finds.
#pragma once

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Adds those in what is visible to the selection, as one undo step. Throws detect::MissingModel.
Result selectFaces(const Target& target, Progress& progress);

/// From the usual address, if `address` is empty.
void getFaceModel(const std::string& address, Progress& progress);

}  // namespace chaoscrypt::plugin

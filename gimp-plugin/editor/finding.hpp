// Selects what libs/detect finds, and gets its models.
#pragma once

#include "detect/sought.hpp"
#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

/// Adds what is found in the visible image to the selection, as one undo step, and remembers its boxes.
/// Throws detect::MissingModel.
Result selectFound(const Target& target, const detect::Sought& sought, const detect::FindSettings& settings,
                   Progress& progress);

/// From names with commas between them.
std::vector<std::string> namesIn(const std::string& list);

/// Those that a download must bring first.
std::vector<const detect::Model*> missingModels(const detect::Sought& sought);
/// Whether it is there, and whole.
bool hasModel(const detect::Model& model);
/// From the usual address, if `address` is empty.
void getModel(const detect::Model& model, const std::string& address, Progress& progress);

}  // namespace chaoscrypt::plugin

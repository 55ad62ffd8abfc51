// The plug-in's words for what the job reports.
#pragma once

#include "core/picture.hpp"
#include "job/picture/open.hpp"

namespace chaoscrypt::plugin {

Notices worded(const job::Notices& notices);

/// How many were found for each label that each finder gives.
std::string countsInWords(const std::vector<std::vector<std::string>>& sought,
                          const std::vector<detect::Box>& found);

/// `restored` has damage.
Notices damageInWords(const job::Restored& restored);

}  // namespace chaoscrypt::plugin

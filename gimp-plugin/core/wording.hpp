// The plug-in's words for what the job reports.
#pragma once

#include "core/picture.hpp"
#include "job/picture/open.hpp"

namespace chaoscrypt::plugin {

Notices worded(const job::Notices& notices);

/// `restored` has damage.
Notices damageInWords(const job::Restored& restored);

}  // namespace chaoscrypt::plugin

// The options of the finders, which pictures and video share.
#pragma once

#include "detect/sought.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps {

/// For messages: the options of which a search needs one.
inline constexpr const char* kFinderNames =
    "--faces, --plates, --people, --any-text, --text, --text-kind or --detector";

/// Those, and the options that adjust them.
Options findOptions();

/// Refuses an option whose finder is not asked for. A program with another use for --classes says whether
/// that applies.
detect::Sought soughtFrom(const Arguments& arguments, bool otherClasses = false);
/// The same, but faces where no finder is named.
detect::Sought soughtOrFacesFrom(const Arguments& arguments);
detect::FindSettings findSettingsFrom(const Arguments& arguments);

}  // namespace chaoscrypt::apps

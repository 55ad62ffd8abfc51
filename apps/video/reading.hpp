// What the commands that read encrypted video share.
#pragma once

#include "job/video/footage.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::video {

inline constexpr Option kWholeGopsOption{
    "whole-gops", nullptr, "Seal more than a second beyond --from or --to, where key frames lie far apart."};

/// The keys, the range, and how much must be there.
Options readingOptions();
job::video::OpenOptions openOptionsFrom(const Arguments& arguments);

/// What the operands come to.
job::video::Footage footageFrom(const Arguments& arguments, const job::video::OpenOptions& options);
/// As outputsFrom. They replace none of its files.
job::video::Outputs outputsFor(const Arguments& arguments, const job::video::Footage& footage);

void requireOutput(const Arguments& arguments);

}  // namespace chaoscrypt::apps::video

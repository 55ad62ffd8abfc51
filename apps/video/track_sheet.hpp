// The words for a track, and the contact sheet: a row of views for each.
#pragma once

#include "job/video/revise/track_list.hpp"

namespace chaoscrypt::apps::video {

/// Such as "track 7: face at 309,155,17,21, from 1.000 s to 2.933 s, 30 frames".
std::string trackText(const job::video::ListedTrack& track);

/// As a PNG.
std::string sheetOf(const std::vector<job::video::ListedTrack>& tracks);

}  // namespace chaoscrypt::apps::video

// The tags by which a viewer knows that a video shows all around, or a view for each eye.
#pragma once

#include "job/video/notice.hpp"
#include "videoio/muxer.hpp"

namespace chaoscrypt::job::video {

bool isPanorama(const videoio::Fields& track);

/// Throws BadArgument for a container that has no place for those tags.
void requirePlaceForPanorama(const std::string& container);

/// Gives the track that shows those tags of the source's, or tells that it has none.
void showPanorama(const videoio::Fields& source, videoio::Fields& shown, const Run& run);

}  // namespace chaoscrypt::job::video

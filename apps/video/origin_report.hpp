// The words and the JSON for an archive's segments and outages, and for what `verify --signer` finds.
#pragma once

#include "job/video/archive/origin.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::video {

/// Such as "no footage from A to B (3.2 s): the connection to the camera was lost".
std::string outageText(const job::video::archive::Outage& outage);

/// A line for each outage and fault, and last the verdict.
std::vector<std::string> originLines(const job::video::archive::Origin& origin);
Json originJson(const job::video::archive::Origin& origin);

/// A line for each segment and outage, in order.
std::vector<std::string> listingLines(const job::video::archive::Listing& listing);
/// "segments", "outages", "deleted_until" and "rebuilt".
Json listingJson(const job::video::archive::Listing& listing);

}  // namespace chaoscrypt::apps::video

// The time of day, in microseconds of UTC since 1970: as text, and as a piece seals it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "chaoscrypt/forms/veiled_video.hpp"

namespace chaoscrypt::job::video {

/// The container field that holds the time of day at which a piece starts.
inline constexpr const char* kClockField = "clock";

std::int64_t clockNow();

/// A date and a time of ISO 8601, with or without its dashes and colons, and then Z or an offset. None for
/// anything else, such as a time without a zone or the 30th of February.
std::optional<std::int64_t> parseClock(const std::string& text);
/// Such as "2026-12-31T06:46:50.120Z".
std::string clockText(std::int64_t clock);

std::optional<std::int64_t> clockOf(const veiled_video::Piece& piece);
void setClock(veiled_video::Piece& piece, std::int64_t clock);

}  // namespace chaoscrypt::job::video

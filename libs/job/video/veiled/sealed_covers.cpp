#include "job/video/veiled/sealed_covers.hpp"

#include <charconv>
#include <cmath>

#include "detect/box_json.hpp"

namespace chaoscrypt::job::video {
namespace {

using detect::Json;

constexpr int kVersion = 1;
constexpr const char* kNumberField = "number";
constexpr double kPerMille = 1000;
/// Beyond any frame, and far from the largest int.
constexpr int kFarthest = 1 << 26;

std::int64_t wholeIn(const Json& value, std::int64_t least, std::int64_t most) {
  if (!value.is_number_integer() || value.get<std::int64_t>() < least || value.get<std::int64_t>() > most)
    throw Error(ErrorCode::BadArgument, "a number is out of its range.");
  return value.get<std::int64_t>();
}

/// From a list's first four numbers.
Rect rectIn(const Json& list) {
  const auto at = [&list](int place, std::int64_t least) {
    return static_cast<int>(wholeIn(list.at(place), least, kFarthest));
  };
  return {at(0, -kFarthest), at(1, -kFarthest), at(2, 1), at(3, 1)};
}

SealedFrame frameIn(const Json& list, const Json& tracks, std::int64_t start) {
  SealedFrame frame;
  frame.packet = wholeIn(list.at(0), -1, INT64_MAX);
  frame.time = start + wholeIn(list.at(1), -veiled_video::kMaxTime, veiled_video::kMaxTime);
  frame.turn = list.at(2).get<std::string>();
  frame.cover.extent = static_cast<FrameCover::Extent>(wholeIn(list.at(3), 0, 2));
  frame.cover.growth = static_cast<int>(wholeIn(list.at(4), 0, kFarthest));
  for (const Json& rect : list.at(5).get_ref<const Json::array_t&>())
    frame.cover.rects.push_back(rectIn(rect));
  for (const Json& box : list.at(6).get_ref<const Json::array_t&>()) {
    const Json& track = tracks.at(wholeIn(box.at(4), 0, INT32_MAX));
    detect::TrackedBox& tracked = frame.cover.boxes.emplace_back();
    tracked.track = wholeIn(track.at("track"), 0, INT64_MAX);
    tracked.found = wholeIn(box.at(6), 0, 1) == 1;
    tracked.box.rect = rectIn(box);
    tracked.box.label = detect::textIn(track, "label");
    tracked.box.margin = static_cast<double>(wholeIn(box.at(5), 0, kFarthest)) / kPerMille;
    tracked.box.shape = detect::flagIn(track, "oval") ? detect::Shape::Oval : detect::Shape::Rectangle;
    if (tracked.track > 0) frame.parts[tracked.track] = wholeIn(track.at("part"), 1, INT64_MAX);
  }
  return frame;
}

SealedCovers parse(const Json& document, std::int64_t start) {
  if (detect::numberIn(document, "version") != kVersion) {
    throw Error(
        ErrorCode::NewerFormat,
        "its tracks were sealed by a later release. Update chaoscrypt to revise it; it still decrypts.");
  }
  SealedCovers covers;
  covers.series = detect::textIn(document, "series");
  if (!TrackName::parse("1-" + covers.series)) throw Error(ErrorCode::BadArgument, "that is no series.");
  covers.width = static_cast<int>(wholeIn(document.at("width"), 1, kFarthest));
  covers.height = static_cast<int>(wholeIn(document.at("height"), 1, kFarthest));
  covers.paint = paintStyleNamed(detect::textIn(document, "paint")).value_or(covers.paint);
  const Json& tracks = detect::listIn(document, "tracks");
  for (const Json& frame : detect::listIn(document, "frames"))
    covers.frames.push_back(frameIn(frame, tracks, start));
  return covers;
}

}  // namespace

std::optional<std::int64_t> numberOf(const videoio::Packet& packet) {
  const std::string text = videoio::textOf(packet.sideData, kNumberField);
  std::int64_t number = -1;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number >= 0 ? std::optional(number) : std::nullopt;
}

void setNumber(videoio::Packet& packet, std::int64_t number) {
  videoio::setText(packet.sideData, kNumberField, std::to_string(number));
}

std::optional<SealedCovers> SealedCovers::of(const veiled_video::Piece& piece) {
  const auto found = piece.container.find(kCoversField);
  if (found == piece.container.end()) return std::nullopt;
  try {
    return parse(Json::parse(found->second), piece.label.start);
  } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): the same refusal follows.
  } catch (const Error& error) {
    if (error.code() == ErrorCode::NewerFormat) throw;
  }
  throw Error(ErrorCode::Damaged, "damaged: its sealed tracks are malformed. It still decrypts.");
}

void SealedCovers::putInto(veiled_video::Piece& piece) const {
  std::map<std::tuple<std::uint64_t, std::uint64_t, std::string, bool>, std::size_t> places;
  Json tracks = Json::array();
  const auto placeOf = [&](const detect::TrackedBox& tracked, const PartNumbers& parts) {
    const std::uint64_t part = tracked.track > 0 ? parts.at(tracked.track) : 1;
    const bool oval = tracked.box.shape == detect::Shape::Oval;
    const auto [place, isNew] =
        places.try_emplace({tracked.track, part, tracked.box.label, oval}, tracks.size());
    if (isNew)
      tracks.push_back(
          {{"track", tracked.track}, {"part", part}, {"label", tracked.box.label}, {"oval", oval}});
    return place->second;
  };
  Json list = Json::array();
  for (const SealedFrame& frame : frames) {
    Json rects = Json::array();
    for (const Rect& given : frame.cover.rects) {
      const Rect rect = detect::intersection(given, {-kFarthest / 2, -kFarthest / 2, kFarthest, kFarthest});
      if (rect.width > 0) rects.push_back({rect.x, rect.y, rect.width, rect.height});
    }
    Json boxes = Json::array();
    for (const detect::TrackedBox& tracked : frame.cover.boxes) {
      const Rect& rect = tracked.box.rect;
      boxes.push_back({rect.x, rect.y, rect.width, rect.height, placeOf(tracked, frame.parts),
                       std::lround(std::ceil(tracked.box.margin * kPerMille - 1e-6)), tracked.found ? 1 : 0});
    }
    list.push_back({frame.packet, frame.time - piece.label.start, frame.turn,
                    static_cast<int>(frame.cover.extent), frame.cover.growth, std::move(rects),
                    std::move(boxes)});
  }
  const Json document{{"version", kVersion},
                      {"series", series},
                      {"width", width},
                      {"height", height},
                      {"paint", kPaintStyleNames.at(static_cast<std::size_t>(paint))},
                      {"tracks", std::move(tracks)},
                      {"frames", std::move(list)}};
  videoio::setText(piece.container, kCoversField,
                   document.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace chaoscrypt::job::video

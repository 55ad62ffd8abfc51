#include "job/video/revise/track_list.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace chaoscrypt::job::video {
namespace {

/// Their views fit in memory, and their rows on one sheet.
constexpr std::size_t kMostWithViews = 150;

std::string listOf(const std::vector<TrackName>& names) {
  std::string text;
  for (const TrackName& name : names) text += (text.empty() ? "" : ", ") + name.text();
  return text;
}

}  // namespace

void TrackList::add(const SealedFrame& frame, const std::string& series, std::optional<std::int64_t> clock,
                    const videoio::Frame* picture) {
  for (const detect::TrackedBox& tracked : frame.cover.boxes) {
    if (tracked.track == 0) continue;
    const TrackName name{tracked.track, frame.parts.at(tracked.track), series};
    auto found = tracks_.find(name);
    if (found == tracks_.end()) {
      found = tracks_.emplace(name, Entry{{name, tracked.box.label, tracked.box.rect, frame.time, 0, clock}})
                  .first;
    }
    Entry& entry = found->second;
    if (picture != nullptr) addView(entry, tracked.box.rect, *picture);
    entry.track.end = frame.time;
    ++entry.track.frames;
  }
}

void TrackList::addView(Entry& entry, const Rect& box, const videoio::Frame& picture) {
  if (tracks_.size() > kMostWithViews) {
    throw Error(ErrorCode::BadArgument,
                "has more than " + std::to_string(kMostWithViews) +
                    " tracks in these times, which is too many for a sheet. Take a shorter range.");
  }
  const Rect whole{0, 0, picture.width(), picture.height()};
  std::vector<ListedTrack::View>& views = entry.track.views;
  if (views.empty()) views.push_back(viewOf(picture, whole, box));
  if (entry.track.frames % entry.step != 0) return;
  if (views.size() == ListedTrack::kMostViews) {
    for (std::size_t place = 2; place < views.size(); ++place)
      views.erase(views.begin() + static_cast<int>(place));
    entry.step *= 2;
  }
  // Under the paint, a person is known by their clothes. Near an edge the part moves, and keeps its size.
  const int width = std::min(std::max(5 * box.width, 48), whole.width);
  const int height = std::min(std::max(6 * box.height, 64), whole.height);
  const Rect part{std::clamp(box.x + (box.width - width) / 2, 0, whole.width - width),
                  std::clamp(box.y - box.height, 0, whole.height - height), width, height};
  views.push_back(viewOf(picture, part, box));
}

ListedTrack::View TrackList::viewOf(const videoio::Frame& picture, const Rect& part, const Rect& box) {
  const double scale = ListedTrack::kViewHeight / std::max<double>(part.height, part.width / 2.0);
  const auto scaled = [scale](int length) { return static_cast<int>(std::lround(length * scale)); };
  const auto side = [&](int length) { return std::to_string(std::max(1, scaled(length))); };
  const videoio::Frame small = filters_.picture(
      picture, "crop=" + std::to_string(part.width) + ':' + std::to_string(part.height) + ':' +
                   std::to_string(part.x) + ':' + std::to_string(part.y) +
                   ":exact=1,scale=" + side(part.width) + ':' + side(part.height) + ",format=bgr24");
  const ImageView pixels = small.plane(0);
  const Rect inside = detect::intersection(box, part);
  ListedTrack::View view{
      Image(pixels.info),
      {scaled(inside.x - part.x), scaled(inside.y - part.y), scaled(inside.width), scaled(inside.height)}};
  for (int y = 0; y < pixels.info.height; ++y)
    std::memcpy(view.bgr.view().row(y), pixels.row(y), pixels.info.rowBytes());
  return view;
}

std::vector<ListedTrack> TrackList::take() {
  std::vector<ListedTrack> tracks;
  tracks.reserve(tracks_.size());
  for (auto& entry : std::exchange(tracks_, {})) tracks.push_back(std::move(entry.second.track));
  std::stable_sort(tracks.begin(), tracks.end(),
                   [](const ListedTrack& a, const ListedTrack& b) { return a.start < b.start; });
  return tracks;
}

std::vector<TrackName> TrackList::partsOf(const TrackName& name) const {
  std::vector<TrackName> parts;
  for (const auto& entry : tracks_) {
    if (TrackName{name.track, entry.first.part, name.series}.fits(entry.first)) parts.push_back(entry.first);
  }
  return parts;
}

TrackName TrackList::find(const TrackName& name, const std::string& file) const {
  const std::vector<TrackName> parts = partsOf(name);
  std::vector<TrackName> fitting;
  std::copy_if(parts.begin(), parts.end(), std::back_inserter(fitting),
               [&name](const TrackName& part) { return name.fits(part); });
  if (fitting.size() == 1) return fitting.front();
  throw FileError(file,
                  !fitting.empty() ? "has several recordings with a track " + name.text() + ". Name one of " +
                                         listOf(fitting) + "."
                  : !parts.empty() ? "has only other parts of track " + name.text() +
                                         " in these times: " + listOf(parts) + "."
                                   : "has no track " + name.text() + " in these times. List them first.",
                  ErrorCode::BadArgument);
}

}  // namespace chaoscrypt::job::video

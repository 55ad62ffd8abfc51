#include "track_sheet.hpp"

#include <algorithm>

#include "chaoscrypt/region_text.hpp"
#include "chart/canvas.hpp"
#include "job/video/clock.hpp"
#include "report.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::video {
namespace {

using job::video::ListedTrack;

constexpr int kGap = 8;
constexpr int kLine = 22;
constexpr int kRow = kLine + ListedTrack::kViewHeight + 2 * kGap;
constexpr int kLeastWidth = 900;  // For the captions.
constexpr chart::Colour kMark{255, 225, 0};

void drawView(const ListedTrack::View& view, int left, int top, chart::Canvas& canvas) {
  canvas.paste(view.bgr.view(), left, top);
  if (view.box.width == 0) return;
  std::vector<chart::Point> outline;
  for (const int corner : {0, 1, 3, 2, 0})
    outline.emplace_back(left + view.box.x + corner % 2 * view.box.width,
                         top + view.box.y + corner / 2 * view.box.height);
  canvas.stroke(outline, chart::kInk, 3);
  canvas.stroke(outline, kMark, 1);
}

}  // namespace

std::string trackText(const ListedTrack& track) {
  const auto at = [&track](std::int64_t time) {
    return track.clock ? job::video::clockText(*track.clock + time - track.start) : videoio::timeText(time);
  };
  return "track " + track.name.text() + ": " + (track.label.empty() ? "box" : track.label) + " at " +
         rectText(track.box) + ", from " + at(track.start) + " to " + at(track.end) + ", " +
         countText(track.frames);
}

std::string sheetOf(const std::vector<ListedTrack>& tracks) {
  int width = kLeastWidth;
  for (const ListedTrack& track : tracks) {
    int own = kGap;
    for (const ListedTrack::View& view : track.views) own += view.bgr.info().width + kGap;
    width = std::max(width, own);
  }
  chart::Canvas canvas(width, kLine + 2 * kGap + kRow * static_cast<int>(tracks.size()));
  canvas.write(countText(tracks.size(), "track") +
                   ". Each row shows the first frame, and then the track in the course of time.",
               kGap, kGap, 0);
  int top = kLine + 2 * kGap;
  for (const ListedTrack& track : tracks) {
    canvas.write(printable(trackText(track)), kGap, top, 0, chart::kInk, "sans bold 13px");
    int left = kGap;
    for (const ListedTrack::View& view : track.views) {
      drawView(view, left, top + kLine, canvas);
      left += view.bgr.info().width + kGap;
    }
    top += kRow;
  }
  return canvas.png();
}

}  // namespace chaoscrypt::apps::video

#include "faces.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "cascades.hpp"
#include "detect/face_model.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::video {
namespace {

constexpr int kMostFrames = 1000;
/// Frames wait in memory for so long, unless an option says otherwise.
constexpr int kMostDefaultDelay = 30;
/// Small faces take sixteen times as long to find, and move few pixels in a frame. So most searches are
/// quick ones, for faces from about 40 pixels.
constexpr double kThoroughPerSecond = 4;
constexpr double kQuickScale = 0.5;

/// The default model, or the cascade that --faces meant before there was one. Empty for the cascade.
std::string defaultModel() {
  const bool hasCascade = !frontalFaceCascade().empty();
  std::string cause = "this build's OpenCV cannot run the face model.";
  try {
    if (detect::canFindFaces() || !hasCascade) return detect::findFaceModel();
  } catch (const detect::MissingModel& missing) {
    if (!hasCascade) throw;
    cause = missing.what();
  }
  say("warning: " + cause + " OpenCV's cascade for frontal faces stands in, and misses most faces.");
  return "";
}

Json jsonOf(const detect::TrackSummary& track) {
  Json gaps = Json::array();
  for (const detect::Gap& gap : track.gaps)
    gaps.push_back({{"first", gap.first}, {"last", gap.last}, {"covered", gap.covered}});
  return {
      {"id", track.id}, {"first", track.first}, {"last", track.last}, {"found", track.finds}, {"gaps", gaps}};
}

}  // namespace

Faces::Faces(const Arguments& arguments, const Outputs& outputs)
    : arguments_(arguments), report_(arguments), maxGap_(arguments.integer("max-gap", 0, INT_MAX)) {
  arguments.read("min-face", settings_.minSide, 1, 10000);
  arguments.read("threshold", settings_.threshold, 0.05, 1);
  arguments.read("every", every_, 1, kMostFrames);
  settings_.margin = static_cast<double>(arguments.integer("margin", 0, 400).value_or(25)) / 100;
  if (arguments.has("report")) reportFile_.emplace(outputs, arguments.text("report"), Access::Usual);

  std::vector<std::string> cascades = arguments.texts("cascade");
  const std::string model =
      arguments.has("model") || !cascades.empty() ? arguments.text("model") : defaultModel();
  cascades_ = model.empty();
  if (cascades_ && cascades.empty()) cascades.push_back(frontalFaceCascade());
  finder_ = cascades_ ? openCascades(cascades) : detect::openFaceFinder(model);
}

void Faces::start(const videoio::Demuxer& source) {
  const double rate = source.frameRate().value();
  if (!cascades_ && !arguments_.has("thorough"))
    searchesPerThorough_ = std::max(1, static_cast<int>(std::lround(rate / kThoroughPerSecond / every_)));
  // Half a second each way, and at least from one search for small faces to the next.
  const int stride = every_ * searchesPerThorough_;
  const int usual = std::max({5, stride, std::min(static_cast<int>(rate / 2), kMostDefaultDelay)});
  detect::TrackSettings tracking{usual, usual, 0};
  arguments_.read("hold", tracking.hold, 0, kMostFrames);
  arguments_.read("reach-back", tracking.reachBack, 0, kMostFrames);
  if (tracking.hold + tracking.reachBack < stride - 1) searchesPerThorough_ = 1;
  if (tracking.hold + tracking.reachBack < every_ - 1) {
    throw Failure(
        Status::Usage,
        "--hold and --reach-back do not reach across the frames that --every leaves out. Raise them.");
  }
  tracking.patience = tracking.hold + tracking.reachBack + static_cast<int>(2 * rate);
  tracker_.emplace(tracking);
  filters_.emplace(source.name());
}

bool Faces::search(const videoio::Frame& frame) {
  const std::uint64_t number = frames_++;
  if (number % every_ != 0) return tracker_->add({}, detect::Search::None);
  const bool thorough = number / every_ % searchesPerThorough_ == 0;
  detect::FaceSettings settings = settings_;
  if (!thorough) settings.maxScale = kQuickScale;
  std::vector<Rect> boxes;
  for (const detect::Box& box : finder_->find(videoio::toBgr(*filters_, frame).plane(0), settings))
    boxes.push_back(box.rect);
  return tracker_->add(boxes, thorough ? detect::Search::Thorough : detect::Search::Quick);
}

std::vector<detect::TrackSummary> Faces::settle() {
  std::vector<detect::TrackSummary> ended = tracker_->takeEnded();
  for (const detect::TrackSummary& track : ended) {
    for (const detect::Gap& gap : track.gaps) {
      const bool tooLong = maxGap_ && gap.last - gap.first >= static_cast<std::uint64_t>(*maxGap_);
      longGaps_ += tooLong ? 1 : 0;
      if (!tooLong && gap.covered) continue;
      report_.line(rangeText(gap.first, gap.last) + ": a gap in track " + std::to_string(track.id) +
                   (gap.covered ? ", covered by guess" : ", not all covered"));
    }
    if (reportFile_) tracks_.push_back(track);
  }
  return ended;
}

std::string Faces::finish() {
  if (reportFile_) {
    std::sort(tracks_.begin(), tracks_.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    Json tracks = Json::array();
    for (const detect::TrackSummary& track : tracks_) tracks.push_back(jsonOf(track));
    reportFile_->write(jsonLine({{"frames", frames_}, {"tracks", tracks}}));
    reportFile_->commit();
  }
  say("warning: a detector misses faces, also in frames where it finds one. Watch the result first.");
  if (longGaps_ == 0) return "";
  return "the detector lost a face for longer than --max-gap allows, " + countText(longGaps_, "time") + ".";
}

}  // namespace chaoscrypt::apps::video

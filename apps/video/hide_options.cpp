#include "hide_options.hpp"

#include <climits>

#include "chaoscrypt/region_text.hpp"
#include "commands.hpp"
#include "detect/labels/text_file.hpp"
#include "report.hpp"
#include "shell/console.hpp"
#include "shell/find_options.hpp"
#include "shell/json.hpp"
#include "shell/paint_option.hpp"

namespace chaoscrypt::apps::video {

using namespace job::video;

namespace {

Options trackingOptions() {
  return {{"hold", "N", "The frames for which what is lost stays covered. The default is half a second."},
          {"reach-back", "N",
           "The frames that are covered before a thing is found. For faces, the default is the same."},
          {"every", "N", "Search only every Nth frame."},
          {"thorough", nullptr,
           "Look everywhere for small faces each time, as on a GPU, and not four times a second."},
          {"report", "FILE", "Write each track's gaps as JSON."},
          {"max-gap", "N", "Fail if a track has a gap of more than N frames; 0 for any gap."}};
}

constexpr Option kCoverMissedOption{"cover-missed", nullptr, "Cover the whole frame where nothing is found."};
constexpr Option kIfNoneOption{
    "if-none", "fail|pass",
    "For a file in which nothing is found: write nothing and fail, which is the default, or write it."};

void writeReport(Destination& file, std::uint64_t frames, const std::vector<detect::TrackSummary>& tracks) {
  Json all = Json::array();
  for (const detect::TrackSummary& track : tracks) {
    Json gaps = Json::array();
    for (const detect::Gap& gap : track.gaps)
      gaps.push_back({{"first", gap.first}, {"last", gap.last}, {"covered", gap.covered}});
    all.push_back({{"id", track.id},
                   {"label", track.label},
                   {"first", track.first},
                   {"last", track.last},
                   {"found", track.finds},
                   {"gaps", gaps}});
  }
  file.write(jsonLine({{"frames", frames}, {"tracks", all}}));
  file.commit();
}

SearchOptions searchFrom(const detect::Sought& sought, const Arguments& arguments, const Outputs& outputs) {
  SearchOptions options;
  options.settings = findSettingsFrom(arguments);
  options.thorough = arguments.has("thorough");
  arguments.read("every", options.every, 1, SearchOptions::kMostFrames);
  options.hold = arguments.integer("hold", 0, SearchOptions::kMostFrames);
  options.reachBack = arguments.integer("reach-back", 0, SearchOptions::kMostFrames);
  options.maxGap = arguments.integer("max-gap", 0, INT_MAX);
  options.finders = std::make_shared<const detect::VideoFinders>(sought);
  if (!arguments.has("report")) return options;
  if (arguments.text("report") == arguments.text("output"))
    throw Failure(Status::Usage, "--report and --output name the same file. Give each its own.");
  const auto file = std::make_shared<Destination>(outputs, arguments.text("report"), Destination::Kind::Text);
  options.report = [file](std::uint64_t frames, const auto& tracks) { writeReport(*file, frames, tracks); };
  return options;
}

}  // namespace

std::string sourceFrom(const Arguments& arguments) {
  if (!arguments.has("output")) throw Failure(Status::Usage, "name the result with -o, or - for a pipe.");
  if (!arguments.has("source-file")) return oneVideo(arguments);
  if (!arguments.operands().empty())
    throw Failure(Status::Usage, "give a video or --source-file, and not both.");
  return addressIn(arguments.text("source-file"));
}

std::string addressIn(const std::string& path) {
  std::vector<std::string> lines = detect::linesOf(detect::textOf(InputFile(path)));
  lines.erase(std::remove_if(lines.begin(), lines.end(),
                             [](const std::string& line) { return line.empty() || line[0] == '#'; }),
              lines.end());
  if (lines.size() != 1 || lines[0].rfind("rtsp://", 0) != 0)
    throw Failure(Status::Usage, path + ": must hold one line, which starts with rtsp://.");
  return lines.front();
}

Options coverOptions() {
  return joined(
      {{{"region", "X,Y,W,H",
         "Cover this in every frame; also WxH+X+Y. Without regions or a finder, whole frames are covered.", 0,
         kRepeatable},
        {"keep", "X,Y,W,H",
         "Leave this visible, with what is found within it. It wins over a neighbour's margin.", 0,
         kRepeatable},
        {"regions", "FILE",
         "Cover the boxes in a MOT file, or in a file of lines FIRST[-LAST] X,Y,W,H. A pipe is read as it "
         "comes.",
         0, kReadsFile},
        {"frame-numbers", "stored|timed",
         "How --regions counts frames that come at uneven times: each once, or at the frame rate, "
         "as `ffmpeg -i IN %06d.jpg` does."},
        {"exact-regions", nullptr,
         "Do not grow the given regions. Small text in them may then be readable from the pixels beside "
         "it."}},
       searchOptions(),
       {kCoverMissedOption, kIfNoneOption}});
}

CoverOptions coverOptionsFrom(const Arguments& arguments, const Outputs& outputs) {
  const detect::Sought sought = soughtFrom(arguments);
  arguments.allowOnly(!sought.empty(), joined({trackingOptions(), {kCoverMissedOption}}), kFinderNames);
  arguments.allowOnly(!sought.empty() || arguments.has("regions"), {kIfNoneOption},
                      "--regions or a finder, such as --faces");
  const std::vector<std::string>& operands = arguments.operands();
  if (arguments.text("regions") == "-" && std::count(operands.begin(), operands.end(), "-") > 0)
    throw Failure(Status::Usage, "the video and --regions cannot both be standard input. Use a named pipe.");
  arguments.depend("frame-numbers", "regions");
  CoverOptions options;
  for (const std::string& text : arguments.texts("region"))
    options.rects.push_back(about("--region", [&] { return parseRect(text); }));
  for (const std::string& text : arguments.texts("keep"))
    options.keep.push_back(about("--keep", [&] { return parseRect(text); }));
  if (arguments.has("regions")) options.listed.emplace(arguments.text("regions"));
  if (arguments.has("frame-numbers"))
    options.numbers = arguments.text("frame-numbers") == "timed" ? FrameNumbers::Timed : FrameNumbers::Stored;
  if (!sought.empty()) options.search = searchFrom(sought, arguments, outputs);
  options.coverMissed = arguments.has("cover-missed");
  options.exactRegions = arguments.has("exact-regions");
  options.passEmpty = arguments.text("if-none") == "pass";
  return options;
}

Options searchOptions() {
  return joined({findOptions(), trackingOptions()});
}

CoverOptions searchOptionsFrom(const Arguments& arguments, const Outputs& outputs) {
  CoverOptions options;
  options.search = searchFrom(soughtOrFacesFrom(arguments), arguments, outputs);
  return options;
}

Options paintOptions() {
  return {kVeilStyleOption,
          {"keep-audio", nullptr, "Let everyone hear the sound. It is sealed either way."},
          {"keep-public", "panorama", "Let the tags show that a 360-degree or stereo viewer needs."},
          {"crf", "N", "The quality of what shows, from 1, the best, to 51. The default is 26."},
          {"encoder", "NAME", "FFmpeg's H.264 encoder. The default is libx264, or else libopenh264."}};
}

HideOptions hideOptionsFrom(const Arguments& arguments) {
  HideOptions options;
  options.form = Form::Veiled;
  options.context = arguments.text("context");
  options.maxPixels = maxPixelsFrom(arguments);
  options.paint = veilStyleFrom(arguments);
  options.keepAudio = arguments.has("keep-audio");
  options.keepPanorama = arguments.has("keep-public");
  if (options.keepPanorama && arguments.text("keep-public") != "panorama")
    throw Failure(Status::Usage, "--keep-public: of a video's tags, only panorama can show.");
  options.h264.encoder = arguments.text("encoder");
  arguments.read("crf", options.h264.crf, 1, 51);
  return options;
}

void sayTotals(const Arguments& arguments, const std::string& source, const Coverage::Totals& totals) {
  const Report report(arguments, source);
  const bool onlyFaces = totals.tracks.size() == 1 && totals.tracks.count("face") > 0;
  const std::string empty = ", " + std::to_string(totals.withoutFind) + " in which " +
                            (onlyFaces ? "no face" : "nothing") + " was found";
  report.line(arguments.text("output") + ": " + countText(totals.frames) + ", " +
              std::to_string(totals.covered) + " with something covered" +
              (totals.tracks.empty() ? "" : empty) + '.');
  if (totals.tracks.empty()) return;
  // A user's model can have a great many classes.
  constexpr std::size_t kMostZeros = 16;
  std::string counts;
  for (const auto& [label, tracks] : totals.tracks) {
    if (tracks > 0 || totals.tracks.size() <= kMostZeros)
      counts += (counts.empty() ? "" : ", ") + label + ' ' + std::to_string(tracks);
  }
  report.line("Tracks: " + (counts.empty() ? "none" : counts) + '.');
  say(std::string("a detector misses ") + (onlyFaces ? "faces" : "things") +
      ", also in frames where it finds one. Watch the result first.");
}

}  // namespace chaoscrypt::apps::video

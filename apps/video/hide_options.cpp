#include "hide_options.hpp"

#include <climits>

#include "chaoscrypt/region_text.hpp"
#include "commands.hpp"
#include "detect/labels/text_file.hpp"
#include "report.hpp"
#include "shell/console.hpp"
#include "shell/face_options.hpp"
#include "shell/json.hpp"
#include "shell/paint_option.hpp"

namespace chaoscrypt::apps::video {

using namespace job::video;

namespace {

Options trackingOptions() {
  return joined(
      {faceOptions(),
       {{"hold", "N", "The frames for which a lost face stays covered. The default is half a second."},
        {"reach-back", "N", "The frames that are covered before a face is found. The default is the same."},
        {"every", "N", "Look for faces in every Nth frame only."},
        {"thorough", nullptr, "Look for small faces each time, and not four times a second."},
        {"report", "FILE", "Write each track's gaps as JSON."},
        {"max-gap", "N", "Fail if a face is lost for more than N frames; 0 for any gap."}}});
}

Options emptinessOptions() {
  return {
      {"cover-missed", nullptr, "Cover the whole frame where no face is found."},
      {"if-none", "fail|pass",
       "For a file in which no face is found: write nothing and fail, which is the default, or write it."}};
}

void writeReport(Destination& file, std::uint64_t frames, const std::vector<detect::TrackSummary>& tracks) {
  Json all = Json::array();
  for (const detect::TrackSummary& track : tracks) {
    Json gaps = Json::array();
    for (const detect::Gap& gap : track.gaps)
      gaps.push_back({{"first", gap.first}, {"last", gap.last}, {"covered", gap.covered}});
    all.push_back({{"id", track.id},
                   {"first", track.first},
                   {"last", track.last},
                   {"found", track.finds},
                   {"gaps", gaps}});
  }
  file.write(jsonLine({{"frames", frames}, {"tracks", all}}));
  file.commit();
}

FaceOptions faceOptionsFrom(const Arguments& arguments, const Outputs& outputs) {
  FaceOptions options;
  options.model = arguments.text("model");
  options.settings = findSettingsFrom(arguments);
  options.thorough = arguments.has("thorough");
  arguments.read("every", options.every, 1, FaceOptions::kMostFrames);
  options.hold = arguments.integer("hold", 0, FaceOptions::kMostFrames);
  options.reachBack = arguments.integer("reach-back", 0, FaceOptions::kMostFrames);
  options.maxGap = arguments.integer("max-gap", 0, INT_MAX);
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
  std::vector<std::string> lines = detect::linesOf(detect::textOf(InputFile(arguments.text("source-file"))));
  lines.erase(std::remove_if(lines.begin(), lines.end(),
                             [](const std::string& line) { return line.empty() || line[0] == '#'; }),
              lines.end());
  if (lines.size() != 1 || lines[0].rfind("rtsp://", 0) != 0)
    throw Failure(Status::Usage,
                  arguments.text("source-file") + ": must hold one line, which starts with rtsp://.");
  return lines.front();
}

Options coverOptions() {
  return joined(
      {{{"region", "X,Y,W,H",
         "Cover this in every frame; also WxH+X+Y. Without regions or --faces, whole frames are covered.", 0,
         kRepeatable},
        {"regions", "FILE", "Cover the boxes in a MOT file, or in a file of lines FIRST[-LAST] X,Y,W,H.", 0,
         kReadsFile},
        {"frame-numbers", "stored|timed",
         "How --regions counts frames that come at uneven times: each once, or at the frame rate, "
         "as `ffmpeg -i IN %06d.jpg` does."},
        {"exact-regions", nullptr,
         "Do not grow the given regions. Small text in them may then be readable from the pixels beside "
         "it."},
        kFacesOption},
       trackingOptions(),
       emptinessOptions()});
}

CoverOptions coverOptionsFrom(const Arguments& arguments, const Outputs& outputs) {
  arguments.allowOnly(arguments.has("faces"), joined({trackingOptions(), emptinessOptions()}), "--faces");
  arguments.depend("frame-numbers", "regions");
  CoverOptions options;
  for (const std::string& text : arguments.texts("region"))
    options.rects.push_back(about("--region", [&] { return parseRect(text); }));
  if (arguments.has("regions")) options.listed = detect::readTrackFile(InputFile(arguments.text("regions")));
  if (arguments.has("frame-numbers"))
    options.numbers = arguments.text("frame-numbers") == "timed" ? FrameNumbers::Timed : FrameNumbers::Stored;
  if (arguments.has("faces")) options.faces = faceOptionsFrom(arguments, outputs);
  options.coverMissed = arguments.has("cover-missed");
  options.exactRegions = arguments.has("exact-regions");
  options.passEmpty = arguments.text("if-none") == "pass";
  return options;
}

Options searchOptions() {
  return joined({{kFacesOption}, trackingOptions()});
}

CoverOptions searchOptionsFrom(const Arguments& arguments, const Outputs& outputs) {
  CoverOptions options;
  options.faces = faceOptionsFrom(arguments, outputs);
  return options;
}

Options paintOptions() {
  return {kVeilStyleOption,
          {"keep-audio", nullptr, "Let everyone hear the sound. It is sealed either way."},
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
  options.h264.encoder = arguments.text("encoder");
  arguments.read("crf", options.h264.crf, 1, 51);
  return options;
}

void sayTotals(const Arguments& arguments, const std::string& source, const Coverage::Totals& totals) {
  const bool faces = arguments.has("faces") || totals.withoutFace > 0;
  Report(arguments, source)
      .line(arguments.text("output") + ": " + countText(totals.frames) + ", " +
            std::to_string(totals.covered) + " with something covered" +
            (faces ? ", " + std::to_string(totals.withoutFace) + " in which no face was found." : "."));
  if (faces) say("a detector misses faces, also in frames where it finds one. Watch the result first.");
}

}  // namespace chaoscrypt::apps::video

// chaoscrypt-video record.
#include "job/video/recorder/record.hpp"

#include <algorithm>
#include <cmath>
#include <regex>

#include "commands.hpp"
#include "hide_options.hpp"
#include "job/video/clock.hpp"
#include "origin_report.hpp"
#include "report.hpp"
#include "shell/console.hpp"
#include "shell/interrupts.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

using namespace job::video;
using archive::Event;

/// Without those that count a file's frames, or wait for its end.
Options endlessCoverOptions() {
  Options options = coverOptions();
  const auto isForFiles = [](const Option& option) {
    const std::string_view name = option.name;
    return name == "regions" || name == "frame-numbers" || name == "report" || name == "max-gap" ||
           name == "if-none";
  };
  options.erase(std::remove_if(options.begin(), options.end(), isForFiles), options.end());
  return options;
}

/// The unit is required, since a bare number that is misread deletes footage.
std::optional<std::uint64_t> amountFrom(const Arguments& arguments, const std::string& name,
                                        const std::map<std::string, double>& units, const char* examples) {
  if (!arguments.has(name)) return std::nullopt;
  const std::string text = arguments.text(name);
  std::smatch parts;
  if (text.size() < 32 && std::regex_match(text, parts, std::regex(R"((\d+(?:\.\d+)?) ?(\w+))")) &&
      units.count(parts[2]) > 0) {
    const double amount = std::stod(parts[1]) * units.at(parts[2]);
    if (amount >= 1 && amount < 1e18) return std::llround(amount);
  }
  throw Failure(Status::Usage,
                "--" + name + " takes a number and a unit, such as " + examples + ", not '" + text + "'.");
}

archive::Retention retentionFrom(const Arguments& arguments) {
  const std::map<std::string, double> times{{"s", 1e6}, {"min", 60e6}, {"h", 3600e6}, {"d", 86400e6}};
  const std::map<std::string, double> sizes{{"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}};
  return {amountFrom(arguments, "max-age", times, "30d or 72h"),
          amountFrom(arguments, "max-size", sizes, "500GB or 1.5TB"),
          amountFrom(arguments, "min-free", sizes, "500MB or 20GB")};
}

std::string eventText(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Opened:
      return "recording " + event.text;
    case Event::Kind::Recovered:
      return "recovered " + event.text + ", which was cut short";
    case Event::Kind::Unrecovered:
      return "warning: " + event.text + " was being written, and is gone or changed. The index says so.";
    case Event::Kind::Deleted:
      return "deleted " + event.text;
    case Event::Kind::IndexRebuilt:
      return "warning: the index was " +
             (event.text.empty() ? "lost" : "damaged, and is kept as " + event.text) +
             ". A new one lists the earlier segments, but cannot vouch for them.";
    case Event::Kind::Unreachable:
      return "warning: " + event.text + " Trying again.";
    case Event::Kind::OutageOver:
      return outageText(event.outage);
    case Event::Kind::Behind:
      return "warning: " + videoio::timeText(event.number) +
             " behind the camera. Frames that there is no time to search are covered whole. This is said at "
             "most "
             "once a minute.";
    case Event::Kind::CaughtUp:
      return "caught up with the camera";
    case Event::Kind::GaveUpWaiting:
      return "warning: this machine cannot keep up even without searching. The pictures that wait are "
             "dropped.";
    case Event::Kind::ViewStarted:
      return "showing the live view at " + event.text;
    case Event::Kind::ViewFailed:
      return "warning: no live view: " + event.text + " Trying again.";
  }
  return "";
}

Status recordCamera(const Arguments& arguments) {
  if (!arguments.has("output") || arguments.text("output") == "-")
    throw Failure(Status::Usage, "name the archive's folder with -o.");
  RecordOptions options;
  options.source = sourceFrom(arguments);
  options.archive = {arguments.text("output"), signingKeyFrom(arguments), retentionFrom(arguments),
                     [](const Event& event) { say(clockText(clockNow()) + ' ' + eventText(event)); }};
  options.hide = hideOptionsFrom(arguments);
  options.segment = timeOption(arguments, "segment").value_or(options.segment);
  options.patience = timeOption(arguments, "patience").value_or(options.patience);
  options.views = arguments.texts("view");
  for (const std::string& path : arguments.texts("view-file")) options.views.push_back(addressIn(path));

  const Run run{[report = Report(arguments, options.source)](const Notice& notice) { report.tell(notice); },
                wasInterrupted, deferInterrupts};
  const Outputs none({}, {}, run);
  job::SealingKeys keys = sealingKeysFrom(arguments);
  options.cover = coverOptionsFrom(arguments, none);
  record(options, keys, run);
  return Status::Done;
}

}  // namespace

Command recordCommand() {
  return {
      "record",
      "Record a camera into a folder, unattended.",
      "--source-file FILE -o FOLDER [OPTION]...\nIN -o FOLDER [OPTION]...",
      joined(
          {{{"output", "FOLDER", "The archive. A later run goes on in it.", 'o'}, kSourceFileOption},
           sealingKeyOptions(),
           {kSignOption,
            {"segment", "T", "Start a new file at the first key frame after each T. The default is 5:00."},
            {"patience", "T", "Connect afresh when no picture has come for T. The default is 5 seconds."},
            {"max-age", "AGE", "Delete segments that are older than this, such as 30d or 72h."},
            {"max-size", "SIZE", "Delete the oldest segments when all take more than this, such as 500GB."},
            {"min-free", "SIZE", "Delete the oldest segments when less than this is free, such as 20GB."},
            {"view", "TARGET",
             "Also send what shows to an rtsp:// address, or into an HLS playlist, NAME.m3u8.", 0,
             kRepeatable},
            {"view-file", "FILE", "Read such an address from this file, which keeps its password from view.",
             0, kRepeatable | kReadsFile}},
           endlessCoverOptions(),
           paintOptions(),
           {kMaxPixelsOption}}),
      "  ssh-keygen -t ed25519 -N '' -f gate.key && mv gate.key.pub gate.pub\n"
      "  chaoscrypt-video record --source-file gate.url -o archive/gate --faces --recipient archive.pub "
      "--sign "
      "gate.key\n",
      recordCamera};
}

}  // namespace chaoscrypt::apps::video

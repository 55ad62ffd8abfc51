#include "reading.hpp"

#include "commands.hpp"
#include "job/video/clock.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {

using namespace job::video;

namespace {

/// A date has a dash or a T after its first digits, and a length has neither.
bool isDate(const std::string& text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0 &&
         text.find_first_of("-+TtZz") != std::string::npos;
}

void readRange(const Arguments& arguments, OpenOptions& options) {
  const std::string to = arguments.text("to");
  options.byClock = isDate(arguments.text("from")) || isDate(to);
  const auto read = options.byClock ? clockOption : timeOption;
  options.from = read(arguments, "from");
  if (to.empty() || to[0] != '+') {
    options.to = read(arguments, "to");
  } else if (const std::optional<std::int64_t> length = videoio::parseTime(to.substr(1));
             length && *length <= veiled_video::kMaxTime) {
    options.to = options.from.value_or(0) + *length;
  } else {
    throw Failure(Status::Usage, "--to takes a length such as +10 or +1:30, not '" + to + "'.");
  }
  if (options.from.value_or(0) >= options.to.value_or(INT64_MAX))
    throw Failure(Status::Usage, "--to must come after --from.");
}

}  // namespace

std::optional<std::int64_t> clockOption(const Arguments& arguments, const std::string& name) {
  if (!arguments.has(name)) return std::nullopt;
  if (const std::optional<std::int64_t> clock = parseClock(arguments.text(name))) return clock;
  throw Failure(Status::Usage,
                "--" + name + " takes a date and a time with its zone, such as 2026-12-31T06:46:50Z or " +
                    "2026-12-31T07:46:50+01:00, not '" + arguments.text(name) + "'.");
}

Options readingOptions() {
  return joined(
      {openingKeyOptions(),
       {{"from", "T",
         "Only from this time of the recording, such as 90.5 or 1:30.5, or from this time of day, such as "
         "2026-12-31T06:46:50Z."},
        {"to", "T", "Only until this time. +10 is ten seconds after --from."},
        {"excerpt", nullptr, "Accept a veiled video that lacks its start or its end, as after a cut."},
        {"whole", nullptr, "Require the whole recording: a segment alone, or a rekeyed range, fails."},
        kMaxPixelsOption}});
}

OpenOptions openOptionsFrom(const Arguments& arguments) {
  arguments.exclude("whole", {"from", "to", "excerpt"});
  OpenOptions options;
  options.context = arguments.text("context");
  readRange(arguments, options);
  options.extent = arguments.has("whole")     ? Extent::Whole
                   : arguments.has("excerpt") ? Extent::Excerpt
                                              : Extent::AsSealed;
  options.salvage = arguments.has("salvage");
  options.allowLoss = arguments.has("allow-loss");
  options.wholeGops = arguments.has("whole-gops");
  options.maxPixels = maxPixelsFrom(arguments);
  return options;
}

Footage footageFrom(const Arguments& arguments, const OpenOptions& options) {
  if (arguments.operands().empty())
    throw Failure(Status::Usage, "name a video or a folder, or - for a pipe.");
  return about(videoio::sourceName(arguments.operands().front()),
               [&] { return Footage(arguments.operands(), options); });
}

Outputs outputsFor(const Arguments& arguments, const Footage& footage) {
  const Outputs named = outputsFrom(arguments, arguments.operands().front());
  std::vector<std::string> inputs = arguments.filesRead();
  inputs.insert(inputs.end(), footage.files.begin(), footage.files.end());
  return {named.options(), inputs, named.run()};
}

void requireOutput(const Arguments& arguments) {
  if (!arguments.has("output")) throw Failure(Status::Usage, "name the result with -o, or - for a pipe.");
}

}  // namespace chaoscrypt::apps::video

// chaoscrypt-video inspect.
#include "job/video/inspect.hpp"

#include <algorithm>

#include "chaoscrypt/inspect.hpp"
#include "commands.hpp"
#include "job/video/clock.hpp"
#include "origin_report.hpp"
#include "reading.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::video {
namespace {

using namespace job::video;

Json jsonOf(const std::string& name, const Facts& facts) {
  Json json{{"file", name}, {"form", facts.pieces ? "veiled" : "lossless"}, {"version", facts.version}};
  if (facts.pieces) json["sidecar"] = facts.pieces->sidecar;
  if (facts.width > 0) json.update({{"width", facts.width}, {"height", facts.height}});
  if (facts.width > 0 && facts.pieces) json["public_sound"] = facts.pieces->publicSound;
  for (const SlotInfo& slot : facts.slots) json["keys"].push_back(nameOf(slot.type));
  if (const auto& pieces = facts.pieces) {
    json.update({{"frames", pieces->frames},
                 {"pieces", pieces->count},
                 {"sealed_bytes", pieces->bytes},
                 {"start", static_cast<double>(pieces->start) / videoio::kSecond},
                 {"end", static_cast<double>(pieces->end) / videoio::kSecond},
                 {"whole", pieces->whole}});
  }
  if (facts.period)
    json.update({{"from", clockText(facts.period->start)}, {"to", clockText(facts.period->end)}});
  return json;
}

void printAsText(const Json& facts) {
  for (const auto& [key, value] : facts.items()) {
    std::string name = key + ':';
    std::replace(name.begin(), name.end(), '_', ' ');
    name.resize(14, ' ');
    std::string text;
    for (const Json& part : value)
      text += (text.empty() ? "" : ", ") + (part.is_string()    ? part.get<std::string>()
                                            : part.is_boolean() ? (part == true ? "yes" : "no")
                                                                : part.dump());
    print(name + printable(text) + (value.is_number_float() ? " s\n" : "\n"));
  }
}

void inspectArchive(const std::string& folder, const archive::Span& span, bool asJson) {
  const archive::Listing listing = about(folder, [&] { return archive::list(folder, span); });
  Json json{{"folder", folder}};
  json.update(listingJson(listing));
  if (asJson) return print(jsonLine(json));
  for (const std::string& line : listingLines(listing)) print(printable(line) + '\n');
}

Status inspectVideos(const Arguments& arguments) {
  const OpenOptions options = openOptionsFrom(arguments);
  if (options.hasRange() && !options.byClock)
    throw Failure(Status::Usage, "--from and --to take times of day here, such as 2026-12-31T06:46:50Z.");
  const Footage footage = footageFrom(arguments, options);
  const bool asJson = arguments.has("json");
  for (const std::string& folder : footage.archives) inspectArchive(folder, spanOf(options), asJson);

  Status status = Status::Done;
  Facts last;
  int recordings = 0;
  for (const std::string& file : footage.loose) {
    const std::string name = videoio::sourceName(file);
    status = combined(
        status, reporting(name, [&] {
          const Facts facts = job::video::inspect(file, {[] { return false; }, options.maxPixels});
          if (options.byClock && !facts.period)
            throw Failure(Status::Usage,
                          name + ": its name gives no time of day. With a key, verify reads the sealed one.");
          if (options.byClock && !spanOf(options).meets(facts.period->start, facts.period->end))
            return Status::Done;
          if (recordings > 0 && !asJson) print("\n");
          recordings += facts.follows(last) ? 0 : 1;
          last = facts;
          Json json = jsonOf(name, facts);
          if (footage.loose.size() > 1) json["recording"] = recordings;
          asJson ? print(jsonLine(json)) : printAsText(json);
          return Status::Done;
        }));
  }
  return status;
}

}  // namespace

Command inspectCommand() {
  return {"inspect",
          "Show what anyone can read of a video or a folder without a key. None of it is verified.",
          "IN... [OPTION]...",
          {{"from", "T", "Only the segments from this time of day, such as 2026-12-31T06:46:50Z."},
           {"to", "T", "Only those until this time. +10 is ten seconds after --from."},
           {"json", nullptr, "Print a line of JSON for each."},
           kMaxPixelsOption},
          "  chaoscrypt-video inspect public.mp4\n"
          "  chaoscrypt-video inspect archive/gate --from 2026-12-31T06:00:00Z --to +1:00:00\n",
          inspectVideos};
}

}  // namespace chaoscrypt::apps::video

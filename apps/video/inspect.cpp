// chaoscrypt-video inspect.
#include "job/video/inspect.hpp"

#include <algorithm>

#include "chaoscrypt/inspect.hpp"
#include "commands.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::apps::video {
namespace {

Json jsonOf(const std::string& name, const job::video::Facts& facts) {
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
  return json;
}

Status inspectVideo(const Arguments& arguments) {
  const std::string input = oneVideo(arguments);
  const std::string source = videoio::sourceName(input);
  const Json facts =
      jsonOf(source, about(source, [&] {
               return job::video::inspect(input, {[] { return false; }, maxPixelsFrom(arguments)});
             }));
  if (arguments.has("json")) {
    print(jsonLine(facts));
    return Status::Done;
  }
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
  return Status::Done;
}

}  // namespace

Command inspectCommand() {
  return {"inspect",
          "Show what anyone can read of a video without a key. None of it is verified.",
          "IN [--json]",
          {{"json", nullptr, "Print it as JSON."}, kMaxPixelsOption},
          "  chaoscrypt-video inspect public.mp4\n",
          inspectVideo};
}

}  // namespace chaoscrypt::apps::video

// chaoscrypt-video inspect: what anyone can read without a key. None of it is verified.
#include <algorithm>

#include "chaoscrypt/inspect.hpp"
#include "commands.hpp"
#include "shell/json.hpp"
#include "veiled/piece_reader.hpp"

namespace chaoscrypt::apps::video {
namespace {

Json jsonOf(const std::vector<SlotInfo>& slots) {
  Json names = Json::array();
  for (const SlotInfo& slot : slots) names.push_back(nameOf(slot.type));
  return names;
}

Json inspectLossless(const Recording& recording) {
  const Inspection first = inspectFirstFrame(recording);
  return {{"form", "lossless"},
          {"version", first.version},
          {"width", first.image.width},
          {"height", first.image.height},
          {"keys", jsonOf(first.slots)}};
}

Json inspectPieces(Recording recording) {
  Json facts{
      {"form", "veiled"}, {"version", veiled_video::kVersion}, {"sidecar", recording.sidecar.has_value()}};
  if (recording.video) {
    const videoio::Fields track = recording.video->tracks()[recording.video->mainTrack()];
    for (const char* side : {"width", "height"})
      facts[side] = std::strtol(videoio::textOf(track, side).c_str(), nullptr, 10);
    facts["public_sound"] = recording.video->soundTrack().has_value();
  }
  const std::string name = recording.name;
  PieceReader reader(std::move(recording), {}, false);
  std::optional<veiled_video::Label> first;
  veiled_video::Label last;
  std::uint64_t pieces = 0;
  std::uint64_t frames = 0;
  std::uint64_t bytes = 0;
  bool unbroken = true;
  while (const std::optional<Carried> carried = reader.next()) {
    if (!carried->label) {
      unbroken = false;
      continue;
    }
    if (!first)
      facts["keys"] = jsonOf(about(name, [&] { return veiled_video::slotsOf(carried->run.sealed); }));
    unbroken = unbroken && carried->label->index == (first ? last.index + 1 : 0);
    last = *carried->label;
    first = first.value_or(last);
    ++pieces;
    frames += last.frames;
    bytes += carried->run.sealed.size();
  }
  if (!first) throw Failure(Status::Damaged, name + ": damaged: it is veiled, but holds no whole piece.");
  facts.update({{"frames", frames},
                {"pieces", pieces},
                {"sealed_bytes", bytes},
                {"start", static_cast<double>(first->start) / videoio::kSecond},
                {"end", static_cast<double>(last.end) / videoio::kSecond},
                {"whole", unbroken && last.last}});
  return facts;
}

}  // namespace

void inspectVideo(Recording recording, const Arguments& arguments) {
  Json facts{{"file", recording.name}};
  switch (recording.form) {
    case Form::Veiled:
      facts.update(inspectPieces(std::move(recording)));
      break;
    case Form::Exact:
    case Form::Robust:
      facts.update(inspectLossless(recording));
      break;
  }
  if (arguments.has("json")) return print(jsonLine(facts));
  for (const auto& [key, value] : facts.items()) {
    std::string name = key + ':';
    std::replace(name.begin(), name.end(), '_', ' ');
    name.resize(14, ' ');
    std::string text;
    for (const Json& part : value) {
      text += (text.empty() ? "" : ", ") + (part.is_string()    ? part.get<std::string>()
                                            : part.is_boolean() ? (part == true ? "yes" : "no")
                                                                : part.dump());
    }
    print(name + printable(text) + (value.is_number_float() ? " s\n" : "\n"));
  }
}

}  // namespace chaoscrypt::apps::video

#include "chaoscrypt/inspect.hpp"

#include "chaoscrypt/region_text.hpp"
#include "commands/cipher_file.hpp"
#include "shell/command.hpp"
#include "shell/console.hpp"
#include "shell/json_writer.hpp"

namespace chaoscrypt::cli {
namespace {

const char* nameOf(Scheme scheme) {
  return scheme == Scheme::Chaos ? "chaos" : "sealed";
}

const char* nameOf(SlotType type) {
  switch (type) {
    case SlotType::Raw:
      return "key";
    case SlotType::Passphrase:
      return "passphrase";
    case SlotType::X25519:
      return "x25519";
  }
  return "unknown";
}

std::string asJson(const std::string& path, const Inspection& found) {
  JsonWriter json;
  json.beginObject().key("file").string(path).key("version").integer(found.version);
  json.key("form").string(found.robust ? "robust" : "exact").key("scheme").string(nameOf(found.scheme));
  json.key("width").integer(found.image.width).key("height").integer(found.image.height);
  json.key("pixel_format").string(found.image.format.name()).key("slots").beginArray();
  for (const SlotInfo& slot : found.slots) {
    json.beginObject().key("type").string(nameOf(slot.type));
    if (slot.type == SlotType::Passphrase) json.key("cost").integer(slot.scryptLogN);
    json.endObject();
  }
  json.endArray().key("regions").beginArray();
  for (const Rect& rect : found.region.rects()) {
    json.beginObject().key("x").integer(rect.x).key("y").integer(rect.y);
    json.key("width").integer(rect.width).key("height").integer(rect.height).endObject();
  }
  json.endArray().key("covered_pixels").integer(static_cast<std::int64_t>(found.region.pixelCount()));
  json.key("attachment_bytes").integer(static_cast<std::int64_t>(found.attachmentBytes));
  return json.key("layers")
      .integer(found.layers)
      .key("footer_rows")
      .integer(found.footerRows)
      .endObject()
      .line();
}

std::string asText(const std::string& path, const Inspection& found) {
  std::string text = printable(inputName(path)) + '\n';
  const auto line = [&text](std::string name, const std::string& value) {
    name.resize(12, ' ');
    text.append("  ").append(name).append(value).append("\n");
  };
  line("version", std::to_string(found.version));
  line("form", found.robust ? "robust (lossy; survives JPEG)" : "exact");
  line("scheme",
       nameOf(found.scheme) + std::string(found.scheme == Scheme::Chaos ? " (for study: no secrecy)" : ""));
  line("picture", found.image.name());
  for (const SlotInfo& slot : found.slots) {
    const bool hasCost = slot.type == SlotType::Passphrase;
    line("slot", nameOf(slot.type) + (hasCost ? ", cost " + std::to_string(slot.scryptLogN) : ""));
  }
  constexpr std::size_t kMostShown = 12;
  const std::vector<Rect> rects = found.region.rects();
  for (std::size_t i = 0; i < std::min(rects.size(), kMostShown); ++i) line("region", rectText(rects[i]));
  if (rects.size() > kMostShown)
    line("", "and " + std::to_string(rects.size() - kMostShown) + " more; --json lists all");
  line("covered",
       found.region.isWhole() ? "the whole picture" : std::to_string(found.region.pixelCount()) + " pixels");
  line("attachments", sizeText(found.attachmentBytes));
  line("layers", std::to_string(found.layers));
  return text;
}

Status inspectFiles(const Arguments& arguments) {
  if (arguments.operands().empty()) throw Failure(Status::Usage, "name a file to inspect, or - for a pipe.");
  const ReadOptions reading = readOptionsFrom(arguments);
  Status status = Status::Done;
  for (const std::string& path : arguments.operands()) {
    status = combined(status, reporting(inputName(path), [&] {
                        const Inspection found =
                            inspect(readCipherFile(path, reading, false).picture.image.view());
                        print(arguments.has("json") ? asJson(path, found) : asText(path, found));
                        return Status::Done;
                      }));
  }
  return status;
}

}  // namespace

Command inspectCommand() {
  return {"inspect",
          "Show what anyone can read from a cipher image without a key. None of it is verified.",
          "FILE... [--json]",
          {{"json", nullptr, "Print one line of JSON for each file."}, kMaxPixelsOption},
          "  chaoscrypt inspect hidden.png\n"
          "  chaoscrypt inspect --json outbox/*.png\n",
          inspectFiles};
}

}  // namespace chaoscrypt::cli

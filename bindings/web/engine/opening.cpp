// The calls that say what a file is, and open it.
#include "calls.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "job/picture/open.hpp"

namespace chaoscrypt::web {
namespace {

/// Files that were encrypted together cost one derivation. The page ends the worker when they are done.
std::optional<Keyring> keyring;

job::Examined examined(const val& file, const val& sidecar, bool salvage) try {
  imageio::ReadOptions reading{kMaxPixels};
  reading.salvage = salvage;
  return job::examine(inputOf(file),
                      sidecar.isUndefined() ? std::nullopt : std::optional(inputOf(sidecar, "its sidecar")),
                      reading);
} catch (const HeifFile&) {
  throw Error(ErrorCode::NotEncrypted,
              "this is HEIC or AVIF, which chaoscrypt never writes and this page cannot look into.");
}

val damageOf(const job::Restored& restored, const job::Damage& damage) {
  std::vector<val> bytes;
  bytes.reserve(damage.bytes.size());
  for (const ByteRange& range : damage.bytes)
    bytes.push_back(
        object({{"first", static_cast<double>(range.first)}, {"last", static_cast<double>(range.end - 1)}}));
  return object({{"lostShare", shareOf(restored.lostPixels)},
                 {"lostBytes", val::array(bytes)},
                 {"metadataLost", damage.metadataLost}});
}

}  // namespace

val examine(const val& file) {
  const job::Examined input = examined(file, val::undefined(), /*salvage=*/true);
  const Inspection found = input.inspection();
  val slots = val::array();
  for (const SlotInfo& slot : found.slots) slots.call<void>("push", static_cast<int>(slot.type));
  val facts = object({{"form", factsOf(found.form).name},
                      {"slots", slots},
                      {"layers", found.layers},
                      {"sidecar", input.isSidecar},
                      {"broken", input.pixels.damaged}});
  if (found.image.pixels() > 0) {
    facts.set("picture", object({{"width", found.image.width},
                                 {"height", found.image.height},
                                 {"coveredShare", shareOf(found.region)}}));
  }
  if (!input.isVeiled()) {
    facts.set("packed", found.region.isWhole() && hasPackedShape(found.image));
    facts.set("pixels", previewOf(input.pixels.image.view(), {}));
  }
  return facts;
}

val useKeys(const val& keys) {
  keyring.emplace(keysOf(keys));
  return val::undefined();
}

val open(const val& file, const val& sidecar, const val& options) {
  const bool salvage = options["salvage"].as<bool>();
  job::Examined input = examined(file, sidecar, salvage);
  const job::Restored restored = job::open(input, keyring.value(),
                                           {options["context"].as<std::string>(),
                                            options["allowChaos"].as<bool>(),
                                            salvage ? Recovery::Salvage : Recovery::Refuse,
                                            {}});
  val opened = savedBy([&](const job::Target& target) { return job::save(restored, input, target); });
  opened.set("layered",
             restored.layered || (restored.file && findVeil(restored.file->contents) == Veil::Picture));
  if (restored.file) opened.set("sendersName", restored.file->sendersName);
  if (restored.damage) opened.set("damage", damageOf(restored, *restored.damage));
  if (!restored.image.empty()) opened.set("pixels", previewOf(restored.image.view(), restored.metadata));
  return opened;
}

}  // namespace chaoscrypt::web

// Says what a file is, and opens it.
#include "calls.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/keyring.hpp"
#include "chaoscrypt/packed_file.hpp"

namespace chaoscrypt::web {
namespace {

/// Files that were encrypted together cost one derivation. The page ends the worker when they are done.
std::optional<Keyring> keyring;

double shareOf(const Region& part, const ImageInfo& image) {
  return static_cast<double>(part.pixelCount()) / static_cast<double>(image.pixels());
}

val factsFrom(const Inspection& found) {
  val slots = val::array();
  for (const SlotInfo& slot : found.slots) slots.call<void>("push", static_cast<int>(slot.type));
  val facts = object({{"form", factsOf(found.form).name}, {"slots", slots}, {"layers", found.layers}});
  if (found.image.pixels() > 0) {
    facts.set("picture", object({{"width", found.image.width},
                                 {"height", found.image.height},
                                 {"coveredShare", shareOf(found.region, found.image)}}));
  }
  return facts;
}

/// What a file has of the veiled form, and its bytes if it could have any.
struct VeilSearch {
  explicit VeilSearch(const InputFile& file)
      : contents(canBeVeiled(file.bytesAt(0, 16)) ? file.contents() : Bytes()), found(findVeil(contents)) {}
  bool sealed() const { return found == Veil::Picture || found == Veil::Sidecar; }

  Bytes contents;
  Veil found;
};

val examinePicture(const InputFile& file) {
  const imageio::Picture cipher = readPicture(file, false, true);
  if (cipher.damaged && !isEncrypted(cipher.image.view())) {
    throw Error(ErrorCode::Damaged,
                "the file is truncated or corrupt, and its footer is lost. Nothing of it can be decrypted; "
                "ask the sender for it again.");
  }
  const Inspection found = inspect(cipher.image.view());
  val facts = factsFrom(found);
  facts.set("broken", cipher.damaged);
  facts.set("packed", found.region.isWhole() && hasPackedShape(found.image));
  facts.set("pixels", previewOf(cipher.image.view(), {}));
  return facts;
}

val wholeFile(ByteSpan contents, const std::string& name) {
  return object({{"bytes", arrayOf(contents)},
                 {"name", name},
                 {"identical", true},
                 {"layersLeft", findVeil(contents) == Veil::Picture ? 1 : 0}});
}

val openVeiled(ByteSpan file, ByteSpan picture, const DecryptOptions& options) {
  const Unveiled result =
      keyring.value().tryEach([&](const Decryptor& key) { return unveil(key, file, options, picture); });
  val opened = wholeFile(result.original, result.name);
  opened.set("shownChanged", result.shown == Shown::Changed || result.shown == Shown::CutShort);
  return opened;
}

val restoredPicture(const Decrypted& result, imageio::FileType source) {
  const ConstImageView image = result.image.view();
  const imageio::OutputFormat format = exactFormatFor(image.info.format, source);
  DraftFile file = newFile();
  const imageio::Omissions omitted = imageio::writeImage(file, format, image, result.report.attachments);
  return object({{"bytes", arrayOf(file)},
                 {"name", extensionFor(format)},
                 {"omitted", val::array(omitted)},
                 {"layersLeft", result.report.layersLeft},
                 {"pixels", previewOf(image, result.report.attachments)}});
}

val openPicture(const InputFile& file, DecryptOptions options) {
  imageio::Picture cipher = readPicture(file, false, options.recovery != Recovery::Refuse);
  options.doubtful = cipher.doubtful;
  const Decrypted result = keyring.value().tryEach(
      [&](const Decryptor& key) { return key.decrypt(cipher.image.view(), options); });
  cipher.image = Image();

  const DecryptReport& report = result.report;
  val opened;
  if (const auto record = report.attachments.find(kFileAttachment); record != report.attachments.end()) {
    const UnpackedFile packed = unpackFile(result.image.view(), record->second);
    opened = wholeFile(packed.contents, packed.name);
  } else {
    opened = restoredPicture(result, cipher.type);
  }
  if (report.damaged || cipher.damaged) {
    opened.set("damage", object({{"lostShare", shareOf(report.damage, result.image.info())},
                                 {"metadataLost", report.attachmentsLost}}));
  }
  return opened;
}

}  // namespace

val examine(const val& file) {
  const InputFile input = inputOf(file);
  const VeilSearch veil(input);
  if (veil.sealed()) {
    val facts = factsFrom(inspectVeiled(veil.contents));
    facts.set("sidecar", veil.found == Veil::Sidecar);
    return facts;
  }
  try {
    return examinePicture(input);
  } catch (const HeifFile&) {
    throw Error(ErrorCode::NotEncrypted,
                "this is HEIC or AVIF, which chaoscrypt never writes and this page cannot look into.");
  } catch (const Error&) {
    // Only now, since an editor keeps the trace in a picture that it encrypts.
    if (veil.found == Veil::Trace) throw StrippedVeil();
    throw;
  }
}

val useKeys(const val& keys) {
  keyring.emplace(keysOf(keys));
  return val::undefined();
}

val open(const val& file, const val& sidecar, const val& options) {
  const Recovery recovery = options["salvage"].as<bool>() ? Recovery::Salvage : Recovery::Refuse;
  const DecryptOptions chosen{
      options["context"].as<std::string>(), options["allowChaos"].as<bool>(), recovery, {}};
  const InputFile input = inputOf(file);
  if (!sidecar.isUndefined()) return openVeiled(inputOf(sidecar).contents(), input.contents(), chosen);
  if (const VeilSearch veil(input); veil.sealed()) return openVeiled(veil.contents, {}, chosen);
  return openPicture(input, chosen);
}

}  // namespace chaoscrypt::web

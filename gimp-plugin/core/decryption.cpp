#include "core/decryption.hpp"

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/ovals.hpp"
#include "core/failure.hpp"
#include "core/placement.hpp"
#include "core/translation.hpp"
#include "core/wording.hpp"
#include "files/path_text.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::plugin {
namespace {

Opened open(const Cipher& cipher, const Keyring& keys, const DecryptOptions& options) {
  if (!cipher.isFile()) {
    return {{DraftFile(tr("The image")).readBack()}, job::open(cipher.picture.pixels.view(), keys, options)};
  }
  imageio::ReadOptions reading;
  reading.salvage = options.recovery == Recovery::Salvage;
  Opened opened{job::examine(cipher.file, reading)};
  opened.restored = job::open(opened.examined, keys, options, kThreads);
  return opened;
}

Opened openOrSalvage(const Cipher& cipher, const Keyring& keys, const Opening& opening) {
  try {
    return open(cipher, keys, {opening.context, false, Recovery::Refuse, {}});
  } catch (const Error& error) {
    if (!opening.salvage || error.code() != ErrorCode::Damaged || factsOf(cipher.lock.form).lossy) throw;
    Opened salvaged = open(cipher, keys, {opening.context, false, Recovery::Salvage, {}});
    salvaged.refusal = causeOf(error);
    return salvaged;
  }
}

bool gimpHolds(PixelFormat format) {
  return format.layout != Layout::Cmyk && format.sample != Sample::S8 && format.sample != Sample::S16 &&
         format.sample != Sample::S32;
}

void convertToSrgb(Picture& picture, Notices& notices) {
  const Region nothing = Region::fromRects({}, picture.pixels.info().width, picture.pixels.info().height);
  picture.pixels = imageio::toSrgb(std::move(picture.pixels), picture.description, nothing, kThreads);
  picture.description.erase(imageio::kIcc);
  notices.emplace_back(
      tr("The original's colours were converted to 8-bit sRGB for GIMP. The encrypted file keeps its own."));
}

std::optional<Picture> decodeWholeFile(Opened& opened) try {
  const job::WholeFile& whole = *opened.restored.file;
  DraftFile file(whole.sendersName.empty() ? tr("The original") : whole.sendersName);
  file.write(whole.contents);
  imageio::Picture decoded = imageio::readPicture(file.readBack());
  const Rect all{0, 0, decoded.image.info().width, decoded.image.info().height};
  opened.frame = all;
  Picture picture{std::move(decoded.image),
                  Curve::NonLinear,
                  std::move(decoded.metadata),
                  all,
                  all,
                  withoutExtension(whole.sendersName),
                  !decoded.grid.isPixels()};
  if (!gimpHolds(picture.pixels.info().format) || picture.description.count(imageio::kCicp) > 0)
    convertToSrgb(picture, opened.notices);
  return picture;
} catch (const imageio::UnreadableImage& refusal) {
  opened.unreadable = refusal.what();
  return std::nullopt;
}

}  // namespace

Lock lockOf(const Inspection& inspection) {
  if (!factsOf(inspection.scheme).sealed) {
    throw Error(ErrorCode::ChaosRefused,
                tr("This image was encrypted with the scheme for study, which promises no secrecy."),
                Remedy::AllowChaos);
  }
  return {inspection.slots.empty() ? SlotType::Raw : inspection.slots.front().type, inspection.form};
}

Opened decrypt(const Cipher& cipher, const Keys& keys, const Opening& opening, Progress& progress) {
  std::optional<Opened> opened;
  progress.await(tr("Deriving the key and decrypting"),
                 [&] { opened = openOrSalvage(cipher, Keyring(keys.list), opening); });
  opened->fromWholeFile = opened->restored.image.empty();
  if (opened->restored.damage) opened->notices = damageInWords(opened->restored);
  return *std::move(opened);
}

void save(Opened& opened, const Cipher& cipher, const Keys& keys, const Destination& destination,
          job::Wanted wanted) {
  requireFileName(destination.path);
  job::Outputs outputs(destination.ifExists());
  outputs.protectPicture(cipher.file);
  outputs.protect(keys.file);
  job::Written written =
      job::save(opened.restored, opened.examined, {outputs, destination.path, false, {}, kThreads}, wanted);
  opened.restored.notices = std::move(written.notices);
  opened.savedAs = written.path;
}

std::optional<Picture> takePicture(Opened& opened, const Cipher& cipher) {
  job::Restored& restored = opened.restored;
  if (opened.fromWholeFile) return decodeWholeFile(opened);
  const Picture& from = cipher.picture;
  const Rect bounds{from.bounds.x, from.bounds.y, restored.image.info().width, restored.image.info().height};
  opened.frame = bounds;
  Picture picture{std::move(restored.image), Curve::NonLinear, std::move(restored.metadata), bounds,
                  from.canvas == from.bounds ? bounds : from.canvas};
  if (!gimpHolds(picture.pixels.info().format)) convertToSrgb(picture, opened.notices);
  // The damage is measured in the padded pixels.
  restorePlacement(picture, !opened.refusal);
  return picture;
}

std::optional<job::Remembered> coveredOf(const Opened& opened, const Picture& picture) {
  const job::Remembered all = job::Remembered::of(opened.restored);
  const Rect& frame = opened.frame;
  if (all.covered.imageWidth() != frame.width || all.covered.imageHeight() != frame.height)
    return std::nullopt;
  const Region layer = Region::fromRects({within(picture.bounds, frame)}, frame.width, frame.height);
  if (without(layer, all.covered).empty()) return std::nullopt;
  return all.reframed(within(picture.canvas, frame));
}

}  // namespace chaoscrypt::plugin

#include "editor/actions.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "core/wording.hpp"
#include "editor/description.hpp"
#include "editor/in_place.hpp"
#include "editor/memory.hpp"
#include "editor/new_image.hpp"
#include "editor/origin.hpp"
#include "editor/owned.hpp"
#include "editor/transfer.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::plugin {

namespace {

void completeDescription(const Target& target, Source& source, Need need, Progress& progress) {
  traceOrigin(target, source, need, progress);
  if (source.origin.gaveMetadata) return;
  addXmpOf(target.image, source.picture.description);
  // A thumbnail can show what the user has cropped away or painted over since.
  imageio::removePreviews(source.picture.description);
}

void restoreInPlace(const Target& target, const Picture& picture, const Opened& opened, Notices& notices,
                    Progress& progress) {
  // A cipher image that was pasted into some other work must not strip that of its description.
  const bool keepDescription = picture.description.empty() && pixelLayers(target.image).size() > 1;
  gimp_image_undo_group_start(target.image);
  const Finally endGroup([&target] { gimp_image_undo_group_end(target.image); });
  replaceLayer(target, picture, keepDescription, notices, progress);
  if (const std::optional<job::Remembered> covered = coveredOf(opened, picture)) {
    select(target.image, covered->covered);
    rememberBoxes(target.image, *covered);
  }
  if (!keepDescription) rememberOriginal(target.image, picture, opened.restored);
}

api::Document restoreAsNew(api::Document model, const Picture& picture, const Opened& opened,
                           Notices& notices, Progress& progress) {
  const job::Restored& restored = opened.restored;
  const std::optional<job::Remembered> covered = coveredOf(opened, picture);
  const Region lost = opened.fromWholeFile ? Region() : restored.lostPixels;
  const auto image = newImage(picture, covered ? covered->covered : lost,
                              opened.fromWholeFile ? api::kNoDocument : model, notices, progress);
  if (covered) rememberBoxes(image, *covered);
  if (!restored.damage) rememberOriginal(image, picture, restored);
  return image;
}

}  // namespace

Result resultOf(const Key& made) {
  return {api::kNoDocument, {}, 0, made.kind() == Key::Kind::Identity ? made.recipient().toText() : ""};
}

Notices warningsFor(const Target& target, const Source& source, const Choices& choices) {
  if (choices.inPlace) return inPlaceWarnings(target);
  const std::size_t layers = pixelLayers(target.image).size();
  if (layers < 2 || sealsFile(source, choices)) return {};
  return {
      tr("The image has %s layers or pages, and the result has one: what is visible. All that is hidden "
         "or lies beneath is left out, so keep the original.",
         std::to_string(layers))};
}

Source readForEncrypting(const Target& target, bool inPlace, Progress& progress) {
  if (inPlace) requireReplaceable(target);
  Source source = readSource(target, inPlace, progress);
  completeDescription(target, source, source.selection ? Need::Grid : Need::Metadata, progress);
  return source;
}

Result encryptSource(const Target& target, Source source, const Keys& keys, const Choices& choices,
                     Progress& progress) {
  Result result{target.image, {}};
  Picture cipher = encrypt(std::move(source), keys, choices, result.notices, progress);
  cipher.name = tr("Encrypted");
  if (choices.inPlace) {
    replaceLayer(target, cipher, false, result.notices, progress);
  } else {
    result.image = newImage(cipher, {}, target.image, result.notices, progress);
  }
  return result;
}

Source readForExport(const Target& target, Progress& progress) {
  Source source = readSource(target, false, progress);
  gdouble x = 0;
  gdouble y = 0;
  require(gimp_image_get_resolution(target.image, &x, &y));
  imageio::setResolution(source.picture.description, x, y, kMetresPerInch);
  completeDescription(target, source, Need::File, progress);
  return source;
}

void requireRestorable(const Target& target, const Cipher& cipher) {
  if (cipher.isFile()) throw Failure(tr("The original of a veiled picture opens only as a new image."));
  requireReplaceable(target);
  if (!cipher.isTargetLayer)
    throw Failure(tr("The selected layer is not the encrypted one. Select that, to decrypt it in place."));
}

Result deliver(const Target& target, std::optional<Picture> picture, const Opened& opened, bool inPlace,
               Progress& progress) {
  const job::Restored& restored = opened.restored;
  Result result{api::kNoDocument, opened.notices};
  append(result.notices, worded(restored.notices));
  if (!picture) {
    if (opened.savedAs.empty()) {
      throw Failure(tr("The key is right, but the original is no picture that the plug-in can open. Save the "
                       "original file, as plug-in-chaoscrypt-open does with save-as. %s",
                       opened.unreadable) +
                    '\n' + paragraphs(result.notices));
    }
    result.notices.push_back(tr("The original was saved as %s. It is not opened here.", opened.savedAs));
    return result;
  }
  if (restored.file && !opened.fromWholeFile && opened.savedAs.empty())
    append(result.notices, worded({{job::Notice::Kind::HoldsSource, {restored.file->sendersName}}}));
  if (inPlace && !opened.refusal && !opened.fromWholeFile) {
    restoreInPlace(target, *picture, opened, result.notices, progress);
    result.image = target.image;
    return result;
  }
  if (opened.refusal || (target.image != api::kNoDocument && picture->canvas == canvasOf(target.image)))
    picture->canvas = picture->bounds;
  if (picture->name.empty()) picture->name = tr("Decrypted");
  result.image = restoreAsNew(target.image, *picture, opened, result.notices, progress);
  return result;
}

}  // namespace chaoscrypt::plugin

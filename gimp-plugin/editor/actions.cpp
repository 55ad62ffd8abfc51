#include "editor/actions.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "core/wording.hpp"
#include "editor/description.hpp"
#include "editor/in_place.hpp"
#include "editor/new_image.hpp"
#include "editor/origin.hpp"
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
    // A cipher image that was pasted into some other work must not strip that of its description.
    const bool keepDescription = picture->description.empty() && pixelLayers(target.image).size() > 1;
    replaceLayer(target, *picture, keepDescription, result.notices, progress);
    result.image = target.image;
    return result;
  }
  if (opened.refusal || (target.image != api::kNoDocument && picture->canvas == canvasOf(target.image)))
    picture->canvas = picture->bounds;
  if (picture->name.empty()) picture->name = tr("Decrypted");
  result.image = newImage(*picture, opened.fromWholeFile ? Region() : restored.lostPixels,
                          opened.fromWholeFile ? api::kNoDocument : target.image, result.notices, progress);
  return result;
}

}  // namespace chaoscrypt::plugin

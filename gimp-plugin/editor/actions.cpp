#include "editor/actions.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "editor/description.hpp"
#include "editor/in_place.hpp"
#include "editor/new_image.hpp"
#include "editor/origin.hpp"
#include "editor/precision.hpp"
#include "editor/transfer.hpp"
#include "imageio/decoder.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::plugin {

Result resultOf(const Key& made) {
  return {api::kNoDocument, {}, 0, made.kind() == Key::Kind::Identity ? made.recipient().toText() : ""};
}

Notices warningsFor(const Target& target, const Source& source, const Choices& choices) {
  const Origin& origin = source.origin;
  Notices warnings = choices.inPlace ? inPlaceWarnings(target) : Notices();
  if (choices.form != Form::Veiled || origin.contents.empty()) {
    if (const std::size_t layers = pixelLayers(target.image).size(); layers > 1 && !choices.inPlace) {
      warnings.push_back(
          tr("The image has %s layers or pages, and the result has one: what is visible. All that "
             "is hidden or lies beneath is left out, so keep the original.",
             std::to_string(layers)));
    }
    for (const std::string& part : origin.leftOut)
      warnings.push_back(tr("The image's file also holds %s, which is left out.", part));
  }
  if (origin.predicted && source.selection) {
    warnings.emplace_back(
        tr("In the format of the image's file, faint traces of what is covered remain in the "
           "visible part. Where that matters, hide the whole picture."));
  }
  if (choices.form == Form::Robust) {
    warnings.emplace_back(
        tr("The covered pixels come back softer, and the metadata not at all: keep the "
           "original. The result must not be resized or cropped."));
  }
  return warnings;
}

Source readForEncrypting(const Target& target, bool inPlace, bool traced, Progress& progress) {
  if (inPlace) requireReplaceable(target);
  Source source = readSource(target, inPlace, progress);
  if (traced || source.selection) source.origin = traceOrigin(target, source, false, progress);
  return source;
}

Result encryptSource(const Target& target, const Source& source, const Keys& keys, const Choices& choices,
                     Progress& progress) {
  Result result{target.image, {}};
  Picture cipher = encrypt(source, keys, choices, result.notices, progress);
  cipher.name = tr("Encrypted");
  if (choices.inPlace) {
    replaceLayer(target, cipher, false, result.notices, progress);
  } else {
    result.image = newImage(cipher, {}, target.image, result.notices, progress);
  }
  return result;
}

Source readForExport(const Target& target, Form form, Progress& progress) {
  Source source = readSource(target, false, progress);
  source.origin = traceOrigin(target, source, form == Form::Veiled, progress);
  gdouble x = 0;
  gdouble y = 0;
  require(gimp_image_get_resolution(target.image, &x, &y));
  imageio::setResolution(source.picture.description, x, y, kMetresPerInch);
  return source;
}

Notices exportSource(const Source& source, const Keys& keys, const Choices& choices,
                     const Destination& destination, Progress& progress) {
  Image shown = choices.form == Form::Veiled ? narrowed(source.picture.pixels.view()) : Image();
  return exportFile(source, std::move(shown), keys, choices, destination, progress);
}

void requireRestorable(const Target& target, const Cipher& cipher) {
  if (cipher.veiled) throw Failure(tr("The original of a veiled picture opens only as a new image."));
  requireReplaceable(target);
  if (!cipher.isTargetLayer)
    throw Failure(tr("The selected layer is not the encrypted one. Select that, to decrypt it in place."));
}

Result deliver(const Target& target, Restored restored, bool inPlace, Progress& progress) {
  Picture& picture = restored.picture;
  Result result{target.image, std::move(restored.notices)};
  if (inPlace && !restored.refusal) {
    // A cipher image that was pasted into some other work must not strip that of its description.
    const bool keepDescription = picture.description.empty() && pixelLayers(target.image).size() > 1;
    replaceLayer(target, picture, keepDescription, result.notices, progress);
    return result;
  }
  if (restored.refusal || picture.canvas == canvasOf(target.image)) picture.canvas = picture.bounds;
  if (picture.name.empty()) picture.name = tr("Decrypted");
  result.image = newImage(picture, restored.damage, target.image, result.notices, progress);
  return result;
}

Result deliverOriginal(const Unveiled& unveiled, bool saved, Notices notices, Progress& progress) {
  Result result{api::kNoDocument, std::move(notices)};
  Picture picture;
  try {
    progress.await(tr("Decoding the original"), [&] { picture = pictureOf(unveiled, result.notices); });
  } catch (const imageio::UnreadableImage& refusal) {
    if (!saved) {
      throw Failure(
          tr("The key is right, but the plug-in cannot open the original. Save the original file, and "
             "open that. %s",
             refusal.what()));
    }
    result.notices.emplace_back(tr("The original was saved. Open it with File > Open."));
    return result;
  }
  if (picture.name.empty()) picture.name = tr("Decrypted");
  result.image = newImage(picture, {}, api::kNoDocument, result.notices, progress);
  return result;
}

}  // namespace chaoscrypt::plugin

#include "editor/actions.hpp"

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "editor/in_place.hpp"
#include "editor/new_image.hpp"

namespace chaoscrypt::plugin {

Result encryptTarget(const Target& target, const Key& key, const Choices& choices, Progress& progress) {
  if (choices.inPlace) requireReplaceable(target);
  Result result{target.image, {}};
  const Picture cipher =
      encrypt(readSource(target, choices.inPlace, progress), key, choices, result.notices, progress);
  if (choices.inPlace) {
    replaceLayer(target, cipher, false, result.notices, progress);
  } else {
    result.image = newImage(cipher, tr("Encrypted"), {}, target.image, result.notices, progress);
  }
  return result;
}

void requireRestorable(const Target& target, const Cipher& cipher) {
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
  result.image = newImage(picture, tr("Decrypted"), restored.damage, target.image, result.notices, progress);
  return result;
}

}  // namespace chaoscrypt::plugin

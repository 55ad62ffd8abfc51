#include "core/decryption.hpp"

#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/keyring.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "core/failure.hpp"
#include "core/placement.hpp"
#include "core/translation.hpp"

namespace chaoscrypt::plugin {
namespace {

Decrypted open(ConstImageView cipher, const Decryptor& decryptor, bool salvage,
               std::optional<std::string>& refusal) {
  try {
    return decryptor.decrypt(cipher);
  } catch (const Error& error) {
    // The robust form opens whole or not at all.
    if (!salvage || error.code() != ErrorCode::Damaged || factsOf(formOf(cipher)).lossy) throw;
    refusal = describe(error);
  }
  DecryptOptions options;
  options.recovery = Recovery::Salvage;
  return decryptor.decrypt(cipher, options);
}

Notices noticesOf(const DecryptReport& report) {
  Notices notices;
  if (factsOf(report.form).lossy)
    notices.emplace_back(tr("The image was made to survive JPEG, so its covered pixels are lossy."));
  if (!report.damage.empty()) notices.emplace_back(tr("The pixels that could not be restored are selected."));
  if (report.attachmentsLost) notices.emplace_back(tr("The colour profile and the metadata were lost."));
  if (report.layersLeft > 0)
    notices.emplace_back(tr("The picture was encrypted more than once. Decrypt the result again."));
  return notices;
}

}  // namespace

Lock lockOf(const Inspection& inspection) {
  if (!factsOf(inspection.scheme).sealed) {
    throw Failure(
        tr("This image was encrypted with the scheme for study, which promises no secrecy. Open it with the "
           "chaoscrypt command."));
  }
  return {inspection.slots.empty() ? SlotType::Raw : inspection.slots.front().type, inspection.form};
}

Lock examine(ConstImageView cipher) {
  const Inspection inspection = inspect(cipher);
  if (inspection.image.format.layout == Layout::Cmyk)
    throw Failure(tr("This is a CMYK picture, which GIMP cannot hold. Open it with the chaoscrypt command."));
  return lockOf(inspection);
}

Restored decrypt(const Picture& cipher, const Keys& keys, bool salvage, Progress& progress) {
  Restored restored;
  Decrypted opened;
  progress.await(tr("Deriving the key and decrypting"), [&] {
    opened = Keyring(keys.list).tryEach(
        [&](const Decryptor& key) { return open(cipher.pixels.view(), key, salvage, restored.refusal); });
  });
  if (opened.report.attachments.count(kFileAttachment) > 0) {
    throw Failure(
        tr("The key is right, but this image holds a whole file and not a picture. Get the file out with the "
           "command \"chaoscrypt decrypt\"."));
  }
  restored.notices = noticesOf(opened.report);
  restored.damage = std::move(opened.report.damage);

  Picture& picture = restored.picture;
  picture.bounds = {cipher.bounds.x, cipher.bounds.y, opened.image.info().width, opened.image.info().height};
  picture.canvas = cipher.canvas == cipher.bounds ? picture.bounds : cipher.canvas;
  picture.pixels = std::move(opened.image);
  picture.description = std::move(opened.report.attachments);
  // The damage is measured in the padded pixels.
  restorePlacement(picture, !restored.refusal);
  return restored;
}

}  // namespace chaoscrypt::plugin

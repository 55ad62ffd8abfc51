#include "procedures.hpp"

#include <sys/resource.h>

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/decrypt_dialog.hpp"
#include "dialog/encrypt_dialog.hpp"
#include "editor/owned.hpp"
#include "editor/script.hpp"

namespace chaoscrypt::plugin {
namespace {

Action actionOf(const std::string& name) {
  for (const Procedure& procedure : procedures()) {
    if (name == procedure.name) return procedure.action;
  }
  throw BadCall(tr("There is no procedure %s.", name));
}

Result runForScript(Action action, const Call& call) {
  if (action == Action::Decrypt) return decryptForScript(call.target, call.passphraseFile, call.inPlace);
  Choices choices;
  choices.inPlace = call.inPlace;
  choices.form = action == Action::EncryptRobust ? Form::Robust : Form::Exact;
  return encryptForScript(call.target, call.passphraseFile, choices);
}

/// Repeat comes here too, since no secret is remembered.
Result runWithDialog(Action action, const Target& target) {
  api::startUi();
  Result result =
      action == Action::Decrypt
          ? runDecryptDialog(target)
          : runEncryptDialog(target, action == Action::EncryptRobust ? Form::Robust : Form::Exact);
  if (result.image != target.image) gimp_display_new(result.image);
  gimp_displays_flush();
  return result;
}

Outcome failed(GimpPDBStatusType status, const std::exception& error) {
  return {status, api::kNoDocument, OwnedText(g_utf8_make_valid(describe(error).c_str(), -1)).get()};
}

}  // namespace

std::vector<Procedure> procedures() {
  return {
      {Action::Encrypt, "plug-in-chaoscrypt-encrypt", tr("_Encrypt..."),
       tr("Encrypt the selection, or the whole image"),
       tr("Covers the selection, snapped outward, with noise from which the key restores it bit for bit. "
          "Export the result as PNG, or at 32 bits and floating point as TIFF.")},
      {Action::EncryptRobust, "plug-in-chaoscrypt-encrypt-robust", nullptr,
       tr("Encrypt so that the result survives JPEG"),
       tr("Like plug-in-chaoscrypt-encrypt, but the result may be saved as JPEG, and the covered pixels come "
          "back lossy.")},
      {Action::Decrypt, "plug-in-chaoscrypt-decrypt", tr("_Decrypt..."), tr("Restore an encrypted image"),
       tr("Restores what chaoscrypt has encrypted. A wrong key or a damaged image is an error.")}};
}

const char* menuName() {
  return tr("Encr_yption");
}

Argument passphraseFileArgument() {
  return {"passphrase-file", tr("Passphrase file"), tr("A file that holds the passphrase, or a key file")};
}

Argument inPlaceArgument() {
  return {"in-place", tr("In place"), tr("Change the drawable, and make no new image")};
}

Argument resultValue() {
  return {"result", tr("Result"), tr("The new image, or in place the given one")};
}

void prepareProcess(const char* executable) {
  // A core file would hold the passphrase.
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  bindTranslations(executable);
}

Outcome run(const Call& call) try {
  gegl_init(nullptr, nullptr);
  const Action action = actionOf(call.procedure);
  const Target& target = call.target;
  if (gimp_image_is_valid(target.image) == FALSE ||
      (target.drawable != api::kNoItem && gimp_item_get_image(target.drawable) != target.image)) {
    throw BadCall(tr("Give an open image, and a drawable of that image."));
  }
  const Result result =
      call.mode == GIMP_RUN_NONINTERACTIVE ? runForScript(action, call) : runWithDialog(action, target);
  if (!result.notices.empty()) gimp_message(paragraphs(result.notices).c_str());
  return {GIMP_PDB_SUCCESS, result.image, ""};
} catch (const Cancelled&) {
  return {GIMP_PDB_CANCEL, api::kNoDocument, ""};
} catch (const BadCall& error) {
  return failed(GIMP_PDB_CALLING_ERROR, error);
} catch (const std::exception& error) {
  return failed(GIMP_PDB_EXECUTION_ERROR, error);
}

}  // namespace chaoscrypt::plugin

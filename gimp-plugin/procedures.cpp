#include "procedures.hpp"

#include <sys/resource.h>

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/decrypt_dialog.hpp"
#include "dialog/encrypt_dialog.hpp"
#include "dialog/export_dialog.hpp"
#include "dialog/key_dialog.hpp"
#include "dialog/select_dialog.hpp"
#include "editor/owned.hpp"

namespace chaoscrypt::plugin {
namespace {

/// Repeat comes here too, since no secret is remembered.
Result runWithDialog(const Procedure& procedure, const Call& call) {
  api::startUi();
  Result result = procedure.withDialog(call);
  if (result.image != call.target.image && result.image != api::kNoDocument) gimp_display_new(result.image);
  gimp_displays_flush();
  return result;
}

}  // namespace

std::vector<Procedure> procedures() {
  const Argument secret{Type::Text, "passphrase-file",
                        tr("A file that holds the passphrase, a key file, or a file of recipients")};
  const Argument inPlace{Type::Switch, "in-place", tr("Change the drawable, and make no new image")};
  const Argument image{Type::Image, "result", tr("The new image, or in place the given one")};
  const Argument replace{Type::Switch, "replace", tr("Replace a file that exists, but never the source")};
  const Argument saveAs{Type::Text, "save-as", tr("Where to save the original; empty saves nothing")};
  const Argument file{Type::Text, "file", tr("The file to write, or a folder with a slash at its end")};
  const Argument paint{Type::Text, "paint",
                       tr("For the veiled form: frosted, tinted, smooth, solid or noise; empty for frosted")};
  const Argument sidecar{Type::Switch, "sidecar", tr("For the veiled form: seal the original in FILE.veil")};
  const Argument sourceFile{Type::Text, "source-file",
                            tr("The file that the image was loaded from, if GIMP does not know it")};
  const Argument count{Type::Count, "count", tr("How many were found")};
  const Argument address{Type::Text, "address",
                         tr("A mirror's http, https or file address; empty for the usual one")};
  const Argument original{Type::Image, "result",
                          tr("The original, or none if it was saved and cannot be opened")};
  return {
      {"plug-in-chaoscrypt-encrypt",
       tr("_Encrypt..."),
       tr("Encrypt the selection, or the whole image"),
       tr("Covers the selection, grown outward, with noise from which the key restores it bit for bit. "
          "Export the result as PNG, or at 32 bits and floating point as TIFF."),
       true,
       {secret, inPlace},
       image,
       [](const Call& call) { return encryptForScript(call, Form::Exact); },
       [](const Call& call) { return runEncryptDialog(call.target, false); }},
      {"plug-in-chaoscrypt-encrypt-robust",
       nullptr,
       tr("Encrypt so that the result survives JPEG"),
       tr("Like plug-in-chaoscrypt-encrypt, but the result may be saved as JPEG, and the covered pixels come "
          "back lossy."),
       true,
       {secret, inPlace},
       image,
       [](const Call& call) { return encryptForScript(call, Form::Robust); },
       [](const Call& call) { return runEncryptDialog(call.target, true); }},
      {"plug-in-chaoscrypt-decrypt",
       tr("_Decrypt..."),
       tr("Restore an encrypted image"),
       tr("Restores what chaoscrypt has encrypted. A wrong key or a damaged image is an error."),
       true,
       {secret, inPlace},
       image,
       decryptForScript,
       [](const Call& call) { return runDecryptDialog(call.target); }},
      {"plug-in-chaoscrypt-export",
       tr("E_xport Encrypted..."),
       tr("Write an encrypted file, to publish or to keep"),
       tr("Hides the selection, or all that is visible, in a file that is read back and checked. The image "
          "does not change."),
       true,
       {secret,
        file,
        {Type::Text, "form", tr("veiled, exact or robust; empty for veiled")},
        paint,
        sidecar,
        replace,
        sourceFile},
       std::nullopt,
       exportForScript,
       [](const Call& call) { return runExportDialog(call.target); }},
      {"plug-in-chaoscrypt-veil",
       nullptr,
       tr("Write a veiled picture, to publish"),
       tr("Like plug-in-chaoscrypt-export in the veiled form, with the public fields and the quality."),
       true,
       {secret,
        file,
        paint,
        {Type::Text, "keep-public",
         tr("The metadata that stays readable, such as credit,caption; empty for none")},
        {Type::Number, "quality", tr("Of a JPEG, from 1 to 100; -1 for the usual one")},
        sidecar,
        replace,
        sourceFile},
       std::nullopt,
       exportForScript,
       nullptr},
      {"plug-in-chaoscrypt-open",
       tr("_Open Encrypted File..."),
       tr("Open any file that chaoscrypt has made of a picture or a file"),
       tr("Takes a cipher image, a packed file, a veiled picture or a sidecar. It can save the original."),
       false,
       {secret,
        {Type::Text, "file", tr("The encrypted file")},
        saveAs,
        replace,
        {Type::Text, "context", tr("The text that it was encrypted with, if any")},
        {Type::Switch, "salvage", tr("Open what is left of a damaged file")}},
       original,
       openForScript,
       [](const Call&) { return runOpenDialog(); }},
      {"plug-in-chaoscrypt-unveil",
       nullptr,
       tr("Open the original of a veiled file"),
       tr("Like plug-in-chaoscrypt-open, without a context or salvage."),
       false,
       {secret, {Type::Text, "file", tr("The veiled file")}, saveAs, replace},
       original,
       openForScript,
       nullptr},
      {"plug-in-chaoscrypt-set-options",
       nullptr,
       tr("Accept risks in the calls that follow"),
       tr("These hold for scripts until the next call or until GIMP ends. The dialogs ignore them."),
       false,
       {{Type::Switch, "allow-weak-passphrase", tr("Encrypt with a passphrase that is easy to guess")},
        {Type::Switch, "exact-regions",
         tr("Cover just the selection, though what is beside it can give it away")},
        {Type::Switch, "pixels-only", tr("In the exact form, leave out a file's gain map, video or pages")}},
       std::nullopt,
       setOptionsForScript,
       nullptr},
      {"plug-in-chaoscrypt-select-faces",
       tr("Select _Faces..."),
       tr("Add faces, number plates, people or text to the selection"),
       tr("Finds faces in what is visible, and in its dialog other things too. A detector misses some, so "
          "look "
          "at the result."),
       true,
       {},
       count,
       selectFacesForScript,
       [](const Call& call) { return runSelectDialog(call.target); }},
      {"plug-in-chaoscrypt-select",
       nullptr,
       tr("Add what the finders find to the selection"),
       tr("Like plug-in-chaoscrypt-select-faces, with all that its dialog offers. Lists have commas."),
       true,
       {{Type::Text, "find", tr("Any of faces, plates, people and any-text")},
        {Type::Number, "threshold", tr("The least score, from 0.05 to 1; -1 for each finder's own")},
        {Type::Number, "margin", tr("In percent of a thing's size, on each side; -1 for each finder's own")},
        {Type::Text, "text-kinds", tr("Ready patterns for text, such as cards,emails")},
        {Type::Text, "pattern", tr("A regular expression for text")},
        {Type::Text, "language", tr("Tesseract's for that text, such as eng+deu; empty for eng")},
        {Type::Text, "detector", tr("The ONNX file of an Ultralytics or YOLOX model")},
        {Type::Text, "classes", tr("Those of the detector's classes that are wanted; empty for all")}},
       count,
       selectForScript,
       nullptr},
      {"plug-in-chaoscrypt-get-model",
       nullptr,
       tr("Download the face model"),
       tr("Only the download of a model uses the network. The file's SHA-256 is checked."),
       false,
       {address},
       std::nullopt,
       getModelForScript,
       nullptr},
      {"plug-in-chaoscrypt-get-named-model",
       nullptr,
       tr("Download any finder's model"),
       tr("Like plug-in-chaoscrypt-get-model."),
       false,
       {{Type::Text, "model", tr("As chaoscrypt get-model names it")}, address},
       std::nullopt,
       getModelForScript,
       nullptr},
      {"plug-in-chaoscrypt-make-key",
       tr("Make a _Key..."),
       tr("Make a key, or a key pair"),
       tr("Writes a key file that only you can read, and never replaces one."),
       false,
       {{Type::Text, "file", tr("The key file")},
        {Type::Switch, "pair", tr("Make a key pair, and write its recipient beside it")}},
       Argument{Type::Text, "recipient", tr("The line with which others encrypt for a key pair")},
       makeKeyForScript,
       [](const Call&) { return resultOf(runKeyDialog().list.front()); }}};
}

Procedure procedureNamed(const std::string& name) {
  const std::vector<Procedure> all = procedures();
  return *std::find_if(all.begin(), all.end(),
                       [&name](const Procedure& listed) { return name == listed.name; });
}

std::string menuPath() {
  return std::string("<Image>/Filters/") + tr("Encr_yption");
}

void prepareProcess(const char* executable) {
  // A core file would hold the passphrase.
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  bindTranslations(executable);
}

Outcome run(const Procedure& procedure, Call call) try {
  gegl_init(nullptr, nullptr);
  Target& target = call.target;
  if (procedure.takesImage) {
    if (gimp_image_is_valid(target.image) == FALSE ||
        (target.drawable != api::kNoItem && gimp_item_get_image(target.drawable) != target.image)) {
      throw BadCall(tr("Give an open image, and a drawable of that image."));
    }
    target.file = api::fileOf(target.image);
  }
  const bool asks = call.mode != GIMP_RUN_NONINTERACTIVE && procedure.withDialog != nullptr;
  const Result result = asks ? runWithDialog(procedure, call) : procedure.forScript(call);
  if (!result.notices.empty()) gimp_message(validText(paragraphs(result.notices)).c_str());
  return {GIMP_PDB_SUCCESS, result, ""};
} catch (const Cancelled&) {
  return {GIMP_PDB_CANCEL, {}, ""};
} catch (const BadCall& error) {
  return {GIMP_PDB_CALLING_ERROR, {}, validText(describe(error))};
} catch (const std::exception& error) {
  return {GIMP_PDB_EXECUTION_ERROR, {}, validText(describe(error))};
}

}  // namespace chaoscrypt::plugin

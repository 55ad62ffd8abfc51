#include "dialog/decrypt_dialog.hpp"

#include <utility>

#include "chaoscrypt/error.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/key_entry.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

class DecryptDialog {
 public:
  /// A target without an image stands for its file.
  DecryptDialog(const Target& target, const Lock& lock)
      : target_(target),
        lock_(lock),
        dialog_(tr("Decrypt"), tr("_Decrypt")),
        keyEntry_(dialog_, dialog_.content(), lock_),
        context_(addEntry(dialog_.content(), tr("Con_text, if any:"))) {
    gtk_widget_set_tooltip_text(context_,
                                tr("The text that the sender gave with --context. Usually there is none."));
    GtkWidget* options = addColumn(dialog_.content(), 2);
    if (lock_.form != Form::Veiled && target.image != api::kNoDocument) {
      inPlace_ = addTickBox(options, tr("Decrypt this layer _in place"), false,
                            tr("Otherwise the result is a new image."));
      dialog_.remember("decrypt-in-place", inPlace_, "active");
    }
    if (lock_.form != Form::Robust) {
      save_ = addTickBox(options,
                         lock_.form == Form::Veiled ? tr("Also _save the original file, byte for byte")
                                                    : tr("Also _save the original file, if it holds one"),
                         false);
      dialog_.remember("decrypt-save", save_, "active");
    }
    const Note note(dialog_.content(), "dialog-information");
    if (lock_.form == Form::Veiled)
      note.show(tr("%s is veiled. Its original opens as a new image.", fileNameOf(target.file)));
    if (lock_.form == Form::Robust)
      note.show(tr("This image was made to survive JPEG, so its covered pixels come back lossy."));
    // As wide as its messages will be, so that they do not move the buttons.
    gtk_widget_set_size_request(dialog_.content(), 480, -1);
  }

  Result run() {
    Result result;
    dialog_.run([&](Progress& progress) { result = attempt(progress); }, [this] { afterFailure(); });
    return result;
  }

 private:
  Result attempt(Progress& progress) try {
    const Keys keys = keyEntry_.keys();
    std::optional<Opened> consented = std::exchange(salvaged_, std::nullopt);
    const Cipher cipher =
        target_.image == api::kNoDocument ? Cipher{target_.file, {}, lock_} : readCipher(target_, progress);
    if (consented) return finish(*consented, cipher, keys, progress);

    if (isOn(inPlace_)) requireRestorable(target_, cipher);
    Opened opened = decrypt(cipher, keys, {gtk_entry_get_text(GTK_ENTRY(context_)), true}, progress);
    if (!opened.refusal) return finish(opened, cipher, keys, progress);
    const std::string offer =
        *opened.refusal + '\n' +
        (opened.fromWholeFile ? paragraphs(opened.notices) + ' ' + tr("Salvage gives it as it is.")
                              : tr("Salvage opens what is left as a new image, with the damage selected."));
    salvaged_ = std::move(opened);
    throw Failure(offer);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::WrongKey) throw;
    keyEntry_.clearPassphrase();
    if (!keyEntry_.usesPassphrase() || lock_.slot != SlotType::Passphrase) throw;
    throw Failure(tr("The passphrase is wrong. Type it again."));
  }

  Result finish(Opened& opened, const Cipher& cipher, const Keys& keys, Progress& progress) const {
    std::optional<Picture> picture;
    progress.await(tr("Decoding the original"), [&] { picture = takePicture(opened, cipher); });
    if (opened.restored.file && (isOn(save_) || !picture)) {
      // Only now is its name known.
      const std::vector<std::string> paths =
          chooseFiles(context_, tr("Save the Original"), GTK_FILE_CHOOSER_ACTION_SAVE,
                      inFolder(cipher.file.empty() ? g_get_home_dir() : folderOf(cipher.file),
                               opened.restored.file->sendersName));
      if (paths.empty()) {
        throw Failure(picture
                          ? tr("Nothing was saved. Choose a name, or untick the box.")
                          : tr("The original is no picture that the plug-in can open, so it must be saved."));
      }
      save(opened, cipher, keys, {paths.front(), mayReplace(paths)}, job::Wanted::WholeFile);
    } else if (isOn(save_)) {
      opened.notices.emplace_back(tr("The image holds only its pixels and metadata, so no file was saved."));
    }
    return deliver(target_, std::move(picture), opened, isOn(inPlace_), progress);
  }

  static bool isOn(GtkWidget* tickBox) { return tickBox != nullptr && isTicked(tickBox); }

  void afterFailure() const {
    dialog_.relabel(salvaged_ ? tr("_Salvage") : tr("_Decrypt"));
    gtk_widget_set_sensitive(dialog_.content(), static_cast<gboolean>(!salvaged_));
    if (!salvaged_) keyEntry_.focus();
  }

  Target target_;
  Lock lock_;
  TaskDialog dialog_;
  KeyEntry keyEntry_;
  GtkWidget* context_;
  GtkWidget* inPlace_ = nullptr;  ///< Either can be absent.
  GtkWidget* save_ = nullptr;
  std::optional<Opened> salvaged_;  ///< Waits for the user's consent.
};

Result runIfLocked(const Target& target, const std::function<Lock()>& findLock) {
  Lock lock;
  try {
    lock = findLock();
  } catch (const std::exception& error) {
    showMessage(tr("Cannot Decrypt"), describe(error));
    throw Cancelled();
  }
  return DecryptDialog(target, lock).run();
}

}  // namespace

Result runDecryptDialog(const Target& target) {
  SilentProgress silent;
  return runIfLocked(target, [&] { return readCipher(target, silent).lock; });
}

Result runOpenDialog() {
  const std::vector<std::string> paths =
      chooseFiles(nullptr, tr("Open Encrypted File"), GTK_FILE_CHOOSER_ACTION_OPEN, "");
  if (paths.empty()) throw Cancelled();
  imageio::ReadOptions reading;
  reading.salvage = true;
  return runIfLocked({api::kNoDocument, api::kNoItem, paths.front()},
                     [&] { return lockOf(job::examine(paths.front(), reading).inspection()); });
}

}  // namespace chaoscrypt::plugin

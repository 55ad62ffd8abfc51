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
  DecryptDialog(const Target& target, const Lock& lock)
      : target_(target),
        lock_(lock),
        dialog_(tr("Decrypt"), tr("_Decrypt")),
        keyEntry_(dialog_, dialog_.content(), lock_) {
    switch (lock_.form) {
      case Form::Veiled:
        save_ = addTickBox(dialog_.content(), tr("Also _save the original file, byte for byte"), false);
        dialog_.remember("decrypt-save", save_, "active");
        Note(dialog_.content(), "dialog-information")
            .show(tr("%s is veiled. Its original opens as a new image.", fileNameOf(target.file)));
        break;
      case Form::Robust:
        Note(dialog_.content(), "dialog-information")
            .show(tr("This image was made to survive JPEG, so its covered pixels come back lossy."));
        [[fallthrough]];
      case Form::Exact:
        inPlace_ = addTickBox(dialog_.content(), tr("Decrypt this layer _in place"), false,
                              tr("Otherwise the result is a new image."));
        dialog_.remember("decrypt-in-place", inPlace_, "active");
    }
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
    if (salvaged_) return deliver(target_, *std::exchange(salvaged_, std::nullopt), false, progress);

    const Keys keys = keyEntry_.keys();
    const Cipher cipher = readCipher(target_, progress);
    if (cipher.veiled) return openVeiled(*cipher.veiled, keys, progress);
    const bool inPlace = inPlace_ != nullptr && isTicked(inPlace_);
    if (inPlace) requireRestorable(target_, cipher);
    Restored restored = decrypt(cipher.picture, keys, true, progress);
    if (!restored.refusal) return deliver(target_, std::move(restored), inPlace, progress);
    const std::string offer =
        *restored.refusal + '\n' + tr("Salvage opens what is left as a new image, with the damage selected.");
    salvaged_ = std::move(restored);
    throw Failure(offer);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::WrongKey) throw;
    keyEntry_.clearPassphrase();
    if (!keyEntry_.usesPassphrase() || lock_.slot != SlotType::Passphrase) throw;
    throw Failure(tr("The passphrase is wrong. Type it again."));
  }

  Result openVeiled(const VeiledFile& file, const Keys& keys, Progress& progress) const {
    Notices notices;
    const Unveiled unveiled = unveil(file, keys, true, notices, progress);
    const bool save = save_ != nullptr && isTicked(save_);
    if (save) {
      // Only now is its name known.
      const std::vector<std::string> paths =
          chooseFiles(save_, tr("Save the Original"), GTK_FILE_CHOOSER_ACTION_SAVE,
                      inFolder(folderOf(file.path), unveiled.name));
      if (paths.empty()) throw Failure(tr("Nothing was saved. Choose a name, or untick the box."));
      requireSavable(paths.front(), file, keys);
      saveOriginal(unveiled, paths.front(), mayReplace(paths));
    }
    return deliverOriginal(unveiled, save, std::move(notices), progress);
  }

  void afterFailure() const {
    dialog_.relabel(salvaged_ ? tr("_Salvage") : tr("_Decrypt"));
    gtk_widget_set_sensitive(dialog_.content(), static_cast<gboolean>(!salvaged_));
    if (!salvaged_) keyEntry_.focus();
  }

  Target target_;
  Lock lock_;
  TaskDialog dialog_;
  KeyEntry keyEntry_;
  GtkWidget* inPlace_ = nullptr;  ///< It has one of these two.
  GtkWidget* save_ = nullptr;
  std::optional<Restored> salvaged_;  ///< Waits for the user's consent.
};

}  // namespace

Result runDecryptDialog(const Target& target) {
  Lock lock;
  try {
    SilentProgress silent;
    lock = readCipher(target, silent).lock;
  } catch (const std::exception& error) {
    showMessage(tr("Cannot Decrypt"), describe(error));
    throw Cancelled();
  }
  return DecryptDialog(target, lock).run();
}

}  // namespace chaoscrypt::plugin

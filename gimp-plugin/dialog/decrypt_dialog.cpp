#include "dialog/decrypt_dialog.hpp"

#include <utility>

#include "chaoscrypt/error.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "dialog/key_entry.hpp"
#include "dialog/task_dialog.hpp"

namespace chaoscrypt::plugin {
namespace {

class DecryptDialog {
 public:
  DecryptDialog(const Target& target, const Lock& lock)
      : target_(target),
        dialog_(tr("Decrypt"), tr("_Decrypt")),
        keyEntry_(dialog_.content(), false, !lock.takesPassphrase),
        inPlace_(addTickBox(dialog_.content(), tr("Decrypt this layer _in place"), false,
                            tr("Otherwise the result is a new image."))) {
    if (lock.form == Form::Robust) {
      Note(dialog_.content(), "dialog-information")
          .show(tr("This image was made to survive JPEG, so its covered pixels come back lossy."));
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
  Result attempt(Progress& progress) {
    if (salvaged_) return deliver(target_, *std::exchange(salvaged_, std::nullopt), false, progress);

    const bool inPlace = isTicked(inPlace_);
    Restored restored = open(inPlace, progress);
    if (!restored.refusal) return deliver(target_, std::move(restored), inPlace, progress);
    const std::string offer =
        *restored.refusal + '\n' + tr("Salvage opens what is left as a new image, with the damage selected.");
    salvaged_ = std::move(restored);
    throw Failure(offer);
  }

  Restored open(bool inPlace, Progress& progress) const {
    const Key key = keyEntry_.key();
    const Cipher cipher = readCipher(target_, progress);
    if (inPlace) requireRestorable(target_, cipher);
    try {
      return decrypt(cipher.picture, key, true, progress);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::WrongKey) throw;
      keyEntry_.clearPassphrase();
      if (keyEntry_.usesFile() || !cipher.lock.takesPassphrase) throw;
      throw Failure(tr("The passphrase is wrong. Type it again."));
    }
  }

  void afterFailure() const {
    dialog_.relabel(salvaged_ ? tr("_Salvage") : tr("_Decrypt"));
    gtk_widget_set_sensitive(dialog_.content(), static_cast<gboolean>(!salvaged_));
    if (!salvaged_) keyEntry_.focus();
  }

  Target target_;
  TaskDialog dialog_;
  KeyEntry keyEntry_;
  GtkWidget* inPlace_;
  std::optional<Restored> salvaged_;  ///< Waits for the user's consent.
};

}  // namespace

Result runDecryptDialog(const Target& target) {
  Lock lock;
  try {
    SilentProgress silent;
    lock = readCipher(target, silent).lock;
  } catch (const std::exception& error) {
    showRefusal(tr("Cannot Decrypt"), describe(error));
    throw Cancelled();
  }
  return DecryptDialog(target, lock).run();
}

}  // namespace chaoscrypt::plugin

#include "editor/script.hpp"

#include <ctime>

#include "core/key_file.hpp"
#include "editor/in_place.hpp"

namespace chaoscrypt::plugin {
namespace {

/// Uses GIMP's status bar. With G_MESSAGES_DEBUG=chaoscrypt, it prints how long each step took.
class StatusBarProgress : public Progress {
 public:
  ~StatusBarProgress() override {
    logStep();
    gimp_progress_end();
  }

  void begin(const char* step) override {
    if (shown_) step_ == nullptr ? gimp_progress_init(step) : gimp_progress_set_text(step);
    logStep();
    step_ = step;
    started_ = g_get_monotonic_time();
    startedCpu_ = std::clock();
  }

  void advance(double fraction) override {
    if (shown_) fraction == kPulse ? gimp_progress_pulse() : gimp_progress_update(fraction);
  }

  /// The status bar's own button kills the plug-in, so it has to go.
  void forbidCancel() override {
    gimp_progress_end();
    shown_ = false;
  }

 private:
  void logStep() const {
    if (step_ == nullptr) return;
    g_log("chaoscrypt", G_LOG_LEVEL_DEBUG, "%s: %ld ms, of which %ld ms on the plug-in's processors", step_,
          static_cast<long>((g_get_monotonic_time() - started_) / 1000),
          static_cast<long>((std::clock() - startedCpu_) * 1000 / CLOCKS_PER_SEC));
  }

  const char* step_ = nullptr;
  gint64 started_ = 0;
  std::clock_t startedCpu_ = 0;
  bool shown_ = true;
};

}  // namespace

Result encryptForScript(const Target& target, const std::string& passphraseFile, const Choices& choices) {
  const Key key = keyFromScript(passphraseFile);
  Notices warnings;
  if (choices.inPlace) {
    requireReplaceable(target);
    warnings = inPlaceWarnings(target);
  }
  StatusBarProgress progress;
  Result result = encryptTarget(target, key, choices, progress);
  result.notices.insert(result.notices.end(), warnings.begin(), warnings.end());
  return result;
}

Result decryptForScript(const Target& target, const std::string& passphraseFile, bool inPlace) {
  const Key key = keyFromScript(passphraseFile);
  StatusBarProgress progress;
  const Cipher cipher = readCipher(target, progress);
  if (inPlace) requireRestorable(target, cipher);
  return deliver(target, decrypt(cipher.picture, key, false, progress), inPlace, progress);
}

}  // namespace chaoscrypt::plugin

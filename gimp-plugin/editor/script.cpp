#include "editor/script.hpp"

#include <ctime>

#include "core/failure.hpp"
#include "core/new_file.hpp"
#include "core/translation.hpp"
#include "detect/models.hpp"
#include "editor/faces.hpp"
#include "editor/origin.hpp"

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

/// The first value stands for an empty argument too.
template <class Value>
Value valueNamed(const Call& call, const char* argument,
                 const std::vector<std::pair<std::string, Value>>& values) {
  const std::string given = call.text(argument);
  std::string names;
  for (const auto& [name, value] : values) {
    if (given == name || given.empty()) return value;
    names += (names.empty() ? "" : ", ") + name;
  }
  throw BadCall(argument + tr(" must be one of: %s.", names));
}

void append(Notices& notices, const Notices& more) {
  notices.insert(notices.end(), more.begin(), more.end());
}

Keys sealingKeys(const Call& call, ScriptUse use, Notices& warnings) {
  Keys keys = keysFromScript(call.text("passphrase-file"), use);
  if (keys.list.front().isWeak()) warnings.emplace_back(weakPassphraseWarning());
  return keys;
}

Result openOriginal(const VeiledFile& file, const Keys& keys, const Call& call, Progress& progress) {
  Notices notices;
  const std::string path = call.text("save-as");
  requireSavable(path, file, keys);
  const Unveiled unveiled = unveil(file, keys, false, notices, progress);
  if (!path.empty()) saveOriginal(unveiled, path, call.has("replace"));
  return deliverOriginal(unveiled, !path.empty(), std::move(notices), progress);
}

}  // namespace

Result encryptForScript(const Call& call, Form form) {
  Notices warnings;
  const Keys keys = sealingKeys(call, ScriptUse::Encrypt, warnings);
  Choices choices;
  choices.inPlace = call.has("in-place");
  choices.form = form;
  StatusBarProgress progress;
  const Source source = readForEncrypting(call.target, choices.inPlace, false, progress);
  append(warnings, warningsFor(call.target, source, choices));
  if (const std::string danger = overwriteWarning(call.target.image, form);
      choices.inPlace && !danger.empty())
    warnings.push_back(danger);
  Result result = encryptSource(call.target, source, keys, choices, progress);
  append(result.notices, warnings);
  return result;
}

Result decryptForScript(const Call& call) {
  const Keys keys = keysFromScript(call.text("passphrase-file"), ScriptUse::Open);
  const bool inPlace = call.has("in-place");
  StatusBarProgress progress;
  const Cipher cipher = readCipher(call.target, progress);
  if (inPlace) requireRestorable(call.target, cipher);
  if (cipher.veiled) return openOriginal(*cipher.veiled, keys, call, progress);
  return deliver(call.target, decrypt(cipher.picture, keys, false, progress), inPlace, progress);
}

Result exportForScript(const Call& call) {
  Choices choices;
  choices.form = valueNamed<Form>(
      call, "form", {{"veiled", Form::Veiled}, {"exact", Form::Exact}, {"robust", Form::Robust}});
  const auto paint = valueNamed<PaintStyle>(
      call, "paint",
      {{"smooth", PaintStyle::Smooth}, {"solid", PaintStyle::Solid}, {"noise", PaintStyle::Noise}});
  const Destination destination{call.text("file"), call.has("replace"), paint, call.has("sidecar")};
  Target target = call.target;
  if (const std::string named = call.text("source-file"); !named.empty()) {
    if (!isFile(named)) throw BadCall(tr("source-file: %s is not a file.", named));
    for (const std::string& path : destination.paths()) requireNoInput(path, {target.file});
    target.file = named;
  }
  Result result{target.image, {}};
  const Keys keys = sealingKeys(call, ScriptUse::Export, result.notices);
  StatusBarProgress progress;
  const Source source = readForExport(target, choices.form, progress);
  append(result.notices, exportSource(source, keys, choices, destination, progress));
  if (choices.form == Form::Veiled && source.origin.contents.empty())
    result.notices.emplace_back(
        tr("The original is a lossless copy of what is visible, since no file holds just that."));
  append(result.notices, warningsFor(target, source, choices));
  return result;
}

Result unveilForScript(const Call& call) {
  const Keys keys = keysFromScript(call.text("passphrase-file"), ScriptUse::Open);
  const std::string path = call.text("file");
  if (!isFile(path)) throw BadCall(tr("file: %s is not a file.", path));
  const std::optional<VeiledFile> file = findVeiledFile(path);
  if (!file) throw Failure(tr("%s is not veiled, and has no sidecar.", path));
  StatusBarProgress progress;
  return openOriginal(*file, keys, call, progress);
}

Result selectFacesForScript(const Call& call) {
  StatusBarProgress progress;
  return selectFaces(call.target.image, progress);
}

Result getModelForScript(const Call& call) try {
  detect::findModel(detect::kFaceModel);
  return {};
} catch (const detect::MissingModel&) {
  StatusBarProgress progress;
  getFaceModel(call.text("address"), progress);
  return {api::kNoDocument, {detect::kFaceModel.terms}};
}

Result makeKeyForScript(const Call& call) {
  return resultOf(makeKeyFile(call.text("file"), call.has("pair")));
}

}  // namespace chaoscrypt::plugin

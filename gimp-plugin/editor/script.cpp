#include "editor/script.hpp"

#include <array>
#include <ctime>

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "editor/finding.hpp"
#include "editor/origin.hpp"
#include "editor/parasites.hpp"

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
Value valueNamed(const std::string& given, const char* argument,
                 const std::vector<std::pair<std::string, Value>>& values) {
  std::string names;
  for (const auto& [name, value] : values) {
    if (given == name || given.empty()) return value;
    names += (names.empty() ? "" : ", ") + name;
  }
  throw BadCall(argument + tr(" must be one of: %s.", names));
}

/// A released procedure can gain no argument, since Script-Fu in GIMP 2.10 wants them all.
constexpr std::array kScriptOptions{"allow-weak-passphrase", "exact-regions", "pixels-only"};

std::string memoryOf(const char* option) {
  return std::string("chaoscrypt-script-") + option;
}

bool isSet(const char* option) {
  return recall(memoryOf(option)) == "on";
}

Keys sealingKeys(const Call& call) {
  Keys keys = keysFromScript(call.text("passphrase-file"), ScriptUse::Seal);
  keys.options.allowWeakPassphrase = isSet("allow-weak-passphrase");
  job::requireStrong(keys.list.front(), keys.options);
  return keys;
}

Choices choicesFor(const Call& call, Form form) {
  Choices choices;
  choices.inPlace = call.has("in-place");
  choices.exactRegions = isSet("exact-regions");
  choices.hiding.form = form;
  choices.hiding.pixelsOnly = isSet("pixels-only");
  return choices;
}

void readVeilOptions(const Call& call, job::HideOptions& hiding) {
  std::vector<std::pair<std::string, PaintStyle>> paints;
  paints.reserve(kOfferedPaints.size());
  for (const PaintStyle style : kOfferedPaints)
    paints.emplace_back(kPaintStyleNames.at(static_cast<std::size_t>(style)), style);
  hiding.paint = valueNamed(call.text("paint"), "paint", paints);
  if (const std::string fields = call.text("keep-public"); !fields.empty())
    hiding.publicFields = credits::publicFieldsNamed(fields);
  const double quality = call.number("quality").value_or(hiding.quality);
  if (!(quality >= 1 && quality <= 100))
    throw BadCall(tr("quality must be from 1 to 100, or -1 for the usual one."));
  hiding.quality = static_cast<int>(quality);
  hiding.sidecar = call.has("sidecar");
  if (hiding.sidecar && hiding.form != Form::Veiled) throw BadCall(tr("Only the veiled form has a sidecar."));
}

Result openCipher(const Call& call, const Cipher& cipher, const Keys& keys, Progress& progress) {
  Opened opened = decrypt(cipher, keys, {call.text("context"), call.has("salvage")}, progress);
  if (const std::string path = call.text("save-as"); !path.empty())
    save(opened, cipher, keys, {path, call.has("replace")}, job::Wanted::ByName);
  std::optional<Picture> picture;
  progress.await(tr("Decoding the original"), [&] { picture = takePicture(opened, cipher); });
  return deliver(call.target, std::move(picture), opened, call.has("in-place"), progress);
}

}  // namespace

Result encryptForScript(const Call& call, Form form) {
  const Keys keys = sealingKeys(call);
  const Choices choices = choicesFor(call, form);
  StatusBarProgress progress;
  Source source = readForEncrypting(call.target, choices.inPlace, progress);
  Notices warnings = warningsFor(call.target, source, choices);
  if (const std::string danger = overwriteWarning(call.target.image, form);
      choices.inPlace && !danger.empty())
    warnings.push_back(danger);
  Result result = encryptSource(call.target, std::move(source), keys, choices, progress);
  append(result.notices, warnings);
  return result;
}

Result decryptForScript(const Call& call) {
  const Keys keys = keysFromScript(call.text("passphrase-file"), ScriptUse::Open);
  StatusBarProgress progress;
  const Cipher cipher = readCipher(call.target, progress);
  if (call.has("in-place")) requireRestorable(call.target, cipher);
  return openCipher(call, cipher, keys, progress);
}

Result exportForScript(const Call& call) {
  Choices choices = choicesFor(
      call, valueNamed<Form>(call.text("form"), "form",
                             {{"veiled", Form::Veiled}, {"exact", Form::Exact}, {"robust", Form::Robust}}));
  readVeilOptions(call, choices.hiding);
  Target target = call.target;
  if (const std::string named = call.text("source-file"); !named.empty()) {
    if (!isFile(named)) throw BadCall(tr("source-file: %s is not a file.", named));
    target.file = named;
  }
  const Keys keys = sealingKeys(call);
  StatusBarProgress progress;
  Source source = readForExport(target, progress);
  const Notices warnings = warningsFor(target, source, choices);
  const Destination destination{call.text("file"), call.has("replace"), call.target.file};
  Result result{target.image, exportFile(std::move(source), keys, choices, destination, progress)};
  append(result.notices, warnings);
  return result;
}

Result openForScript(const Call& call) {
  const Keys keys = keysFromScript(call.text("passphrase-file"), ScriptUse::Open);
  const Cipher cipher{call.text("file")};
  if (!isFile(cipher.file)) throw BadCall(tr("file: %s is not a file.", cipher.file));
  StatusBarProgress progress;
  return openCipher(call, cipher, keys, progress);
}

Result setOptionsForScript(const Call& call) {
  for (const char* option : kScriptOptions) remember(memoryOf(option), call.has(option) ? "on" : "off");
  return {};
}

Result selectFacesForScript(const Call& call) {
  detect::Sought sought;
  sought.faces = true;
  StatusBarProgress progress;
  return selectFound(call.target, sought, {}, progress);
}

Result selectForScript(const Call& call) {
  using detect::Sought;
  Sought sought;
  for (const std::string& name : namesIn(call.text("find"))) {
    sought.*valueNamed<bool Sought::*>(name, "find",
                                       {{"faces", &Sought::faces},
                                        {"plates", &Sought::plates},
                                        {"people", &Sought::people},
                                        {"any-text", &Sought::anyText}}) = true;
  }
  sought.textKinds = namesIn(call.text("text-kinds"));
  if (const std::string pattern = call.text("pattern"); !pattern.empty()) sought.patterns = {pattern};
  sought.language = call.text("language");
  sought.detector = call.text("detector");
  sought.classes = namesIn(call.text("classes"));

  detect::FindSettings settings;
  settings.threshold = call.number("threshold");
  if (const std::optional<double> percent = call.number("margin")) {
    // Whoever writes 0.25 means a quarter, and would get next to nothing.
    if (*percent != 0 && !(*percent >= 1 && *percent <= 100 * detect::kMostMargin))
      throw BadCall(tr("margin is in percent, such as 25, and from 1 to 400."));
    settings.margin = *percent / 100;
  }
  StatusBarProgress progress;
  return selectFound(call.target, sought, settings, progress);
}

Result getModelForScript(const Call& call) {
  std::vector<std::pair<std::string, const detect::Model*>> models;
  models.reserve(detect::kModels.size());
  for (const detect::Model* model : detect::kModels) models.emplace_back(model->name, model);
  const detect::Model& model = *valueNamed(call.text("model"), "model", models);
  if (hasModel(model)) return {};
  StatusBarProgress progress;
  getModel(model, call.text("address"), progress);
  return {api::kNoDocument, {model.terms}};
}

Result makeKeyForScript(const Call& call) {
  return resultOf(makeKeyFile(call.text("file"), call.has("pair")));
}

}  // namespace chaoscrypt::plugin

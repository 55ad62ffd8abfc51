#include "shell/find_options.hpp"

#include <sstream>

#include "shell/console.hpp"

namespace chaoscrypt::apps {
namespace {

Options sharedOptions() {
  return {
      {"threshold", "N",
       "The least score of what is found, from 0.05 to 1. A lower one finds more. Each finder has its own "
       "default, such as 0.35 for faces."},
      {"margin", "PERCENT", "Of a thing's size, added on each side. Each finder has its own default."}};
}

Options facesOptions() {
  return {{"min-face", "N", "Leave out faces of fewer pixels, which saves time."},
          {"model", "FILE", "Take this YuNet file for the face model.", 0, kReadsFile}};
}

constexpr Option kDeviceOption{"device", "auto|cpu|cuda",
                               "Where faces are searched for, and JPEG pictures are veiled. auto, the "
                               "default, takes an NVIDIA GPU if there is enough work."};
constexpr Option kLanguageOption{
    "language", "NAME", "Tesseract's language for the text. The default is eng; join several with +."};
constexpr Option kClassesOption{"classes", "LIST",
                                "Take only boxes of these classes, by name or number, such as face,plate.", 0,
                                kRepeatable};

/// An empty name is kept, and refused like any unknown one.
std::vector<std::string> namesFrom(const Arguments& arguments, const std::string& option) {
  std::vector<std::string> names;
  for (const std::string& list : arguments.texts(option)) {
    std::istringstream parts(list);
    for (std::string name; std::getline(parts, name, ',');) names.push_back(name);
  }
  return names;
}

detect::Sought namedIn(const Arguments& arguments) {
  detect::Sought sought;
  sought.faces = arguments.has("faces");
  sought.plates = arguments.has("plates");
  sought.people = arguments.has("people");
  sought.anyText = arguments.has("any-text");
  sought.patterns = arguments.texts("text");
  sought.textKinds = namesFrom(arguments, "text-kind");
  sought.language = arguments.text("language");
  sought.detector = arguments.text("detector");
  sought.classes = namesFrom(arguments, "classes");
  sought.faceModel = arguments.text("model");
  return sought;
}

detect::Sought checked(detect::Sought sought, const Arguments& arguments, bool otherClasses) {
  arguments.allowOnly(!sought.empty(), sharedOptions(), kFinderNames);
  arguments.allowOnly(sought.faces, facesOptions(), "--faces");
  arguments.allowOnly(sought.faces || arguments.has("veil"), {kDeviceOption}, "--faces or --veil");
  arguments.allowOnly(sought.readsText(), {kLanguageOption}, "--text or --text-kind");
  arguments.allowOnly(otherClasses || arguments.has("detector"), {kClassesOption},
                      "--detector, or with --regions for pictures");
  return sought;
}

}  // namespace

Options findOptions() {
  return joined(
      {{{"faces", nullptr,
         "Find faces, with the model that `chaoscrypt get-model` downloads. A detector misses some: look at "
         "the result."},
        {"plates", nullptr, "Find the number plates of any country."},
        {"people", nullptr, "Find whole people, also from behind and far away."},
        {"any-text", nullptr, "Find all lettering, such as badges and house numbers, without reading it."},
        {"text", "REGEX",
         "Find text that matches, also across the spaces in a line, as '\\d{16}' does a card's number.", 0,
         kRepeatable},
        {"text-kind", "LIST",
         "Find text of these kinds: cards, emails, phones, ibans, ssns, ips, urls or dates.", 0, kRepeatable},
        kLanguageOption,
        {"detector", "FILE", "Find what your own Ultralytics or YOLOX model finds, in its ONNX export.", 0,
         kReadsFile},
        kClassesOption},
       sharedOptions(),
       facesOptions(),
       {kDeviceOption}});
}

detect::Sought soughtFrom(const Arguments& arguments, bool otherClasses) {
  return checked(namedIn(arguments), arguments, otherClasses);
}

detect::Sought soughtOrFacesFrom(const Arguments& arguments) {
  detect::Sought sought = namedIn(arguments);
  sought.faces = sought.faces || sought.empty();
  return checked(sought, arguments, false);
}

detect::FindSettings findSettingsFrom(const Arguments& arguments) {
  detect::FindSettings settings;
  if (arguments.has("threshold")) arguments.read("threshold", settings.threshold.emplace(), 0.05, 1);
  arguments.read("min-face", settings.minSide, 1, 10000);
  if (const auto percent = arguments.integer("margin", 0, 400))
    settings.margin = static_cast<double>(*percent) / 100;
  const std::string device = arguments.text("device");
  settings.device = device == "cpu"    ? detect::Device::Cpu
                    : device == "cuda" ? detect::Device::Cuda
                                       : detect::Device::Auto;
  settings.gpuFailed = [](const Error& error) {
    say(std::string("the work goes on with the CPU: ") + error.what());
  };
  return settings;
}

}  // namespace chaoscrypt::apps

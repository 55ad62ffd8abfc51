// Exports the calls, each of which gives a value or a refusal and never throws.
#include <emscripten/bind.h>
#include <libdeflate.h>

#include "calls.hpp"

namespace chaoscrypt::web {
namespace {

val recipientsIn(const val& keyFile) {
  std::vector<std::string> lines;
  for (const Key& key : Key::allFromText(keyFile.as<std::string>())) {
    if (key.kind() != Key::Kind::Raw) lines.push_back(key.recipient().toText());
  }
  return val::array(lines);
}

val makeKeyFile() {
  return arrayOf(Key::generateIdentity().toFileText());
}

val makePassphrase() {
  return val(std::string(Key::generatePassphrase().material().text()));
}

val preview(const val& file) {
  const imageio::Picture picture = imageio::readPicture(inputOf(file), {kMaxPixels});
  return previewOf(picture.image.view(), picture.metadata);
}

val checksum(const val& bytes) {
  const auto contents = bytes.as<std::string>();
  return val(libdeflate_crc32(0, contents.data(), contents.size()));
}

template <auto Call>
struct Guarded;

template <class... Arguments, val (*Call)(Arguments...)>
struct Guarded<Call> {
  static val call(Arguments... arguments) {
    try {
      return object({{"value", Call(arguments...)}});
    } catch (const std::exception&) {
      return object({{"refusal", refusal()}});
    }
  }
};

EMSCRIPTEN_BINDINGS(chaoscrypt) {
  emscripten::function("examine", Guarded<examine>::call);
  emscripten::function("useKeys", Guarded<useKeys>::call);
  emscripten::function("open", Guarded<open>::call);
  emscripten::function("load", Guarded<load>::call);
  emscripten::function("describe", Guarded<describe>::call);
  emscripten::function("render", Guarded<render>::call);
  emscripten::function("findFaces", Guarded<findFaces>::call);
  emscripten::function("useBoxFile", Guarded<useBoxFile>::call);
  emscripten::function("boxesInFile", Guarded<boxesInFile>::call);
  emscripten::function("boxFileText", Guarded<boxFileText>::call);
  emscripten::function("checksum", Guarded<checksum>::call);
  emscripten::function("useSealingKeys", Guarded<useSealingKeys>::call);
  emscripten::function("hide", Guarded<hide>::call);
  emscripten::function("recipientsIn", Guarded<recipientsIn>::call);
  emscripten::function("makeKeyFile", Guarded<makeKeyFile>::call);
  emscripten::function("makePassphrase", Guarded<makePassphrase>::call);
  emscripten::function("preview", Guarded<preview>::call);
}

}  // namespace
}  // namespace chaoscrypt::web

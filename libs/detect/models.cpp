// The part of models.hpp that cv::chaoscrypt shares: finding the model, and checking it.
#include <cstdlib>

#include "chaoscrypt/digest.hpp"
#include "detect/models.hpp"
#include "files/input_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string modelFolder() {
  if (std::string named = variable("CHAOSCRYPT_MODELS"); !named.empty()) return named;
  // The XDG specification has a relative path ignored.
  if (const std::string data = variable("XDG_DATA_HOME"); data[0] == '/')
    return inFolder(data, "chaoscrypt/models");
  if (const std::string home = variable("HOME"); !home.empty())
    return inFolder(home, ".local/share/chaoscrypt/models");
  throw Error(ErrorCode::System,
              "HOME is not set, so the models have no folder. Name one in CHAOSCRYPT_MODELS.");
}

}  // namespace

std::vector<const Model*> modelsNamed(const std::string& name) {
  if (name == "face" || name == "faces") return {&kFaceModel};
  if (name == "objects" || name == "people") return {&kObjectModel};
  if (name == "lettering" || name == "any-text") return {&kLetteringModel};
  if (name == "plates") return {&kObjectModel, &kLetteringModel};
  if (name == "all") return {kModels.begin(), kModels.end()};
  throw Error(ErrorCode::BadArgument,
              "there is no model '" + name + "'. Name faces, plates, people, any-text or all.");
}

bool isModel(const Model& model, ByteSpan bytes) {
  const std::string digest = sha256Text(bytes);
  return digest == model.sha256 || digest == model.otherSha256;
}

std::string modelPath(const Model& model) {
  return inFolder(modelFolder(), fileNameOf(model.address));
}

std::string findModel(const Model& model) {
  std::string path = modelPath(model);
  const std::string what = std::string("the ") + model.name + " model";
  const std::string command = model.name == std::string_view(kModels.front()->name)
                                  ? "`chaoscrypt get-model`"
                                  : std::string("`chaoscrypt get-model ") + model.name + "`";
  if (access(path.c_str(), F_OK) != 0 && errno == ENOENT)
    throw MissingModel(path, what + " is not there yet. " + command + " downloads it.");
  if (!isModel(model, InputFile(path).bytesAt(0, model.bytes + 1)))
    throw MissingModel(path, what + " is damaged. " + command + " downloads it again.");
  return path;
}

}  // namespace chaoscrypt::detect

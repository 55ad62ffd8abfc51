// The part of face_model.hpp that cv::chaoscrypt shares: finding the model, and checking it.
#include <cstdlib>

#include "detect/digest.hpp"
#include "detect/face_model.hpp"
#include "files/input_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr std::string_view kFaceModelDigest =
    "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4";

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
              "HOME is not set, so the face model has no folder. Name one in CHAOSCRYPT_MODELS.");
}

}  // namespace

std::string faceModelPath() {
  return inFolder(modelFolder(), fileNameOf(kFaceModelAddress));
}

bool isFaceModel(ByteSpan bytes) {
  return sha256Text(bytes) == kFaceModelDigest;
}

std::string findFaceModel() {
  std::string path = faceModelPath();
  if (access(path.c_str(), F_OK) != 0 && errno == ENOENT)
    throw MissingModel(path, "the face model is not there yet. `chaoscrypt get-model` downloads it.");
  if (!isFaceModel(InputFile(path).bytesAt(0, kFaceModelBytes + 1)))
    throw MissingModel(path, "the face model is damaged. `chaoscrypt get-model` downloads it again.");
  return path;
}

}  // namespace chaoscrypt::detect

// The part of face_model.hpp that cv::chaoscrypt shares: finding the model, and checking it.
#include <openssl/sha.h>

#include <array>
#include <cstdlib>

#include "detect/face_model.hpp"
#include "files/input_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

using Digest = std::array<std::uint8_t, SHA256_DIGEST_LENGTH>;
constexpr Digest kFaceModelDigest{0x8f, 0x23, 0x83, 0xe4, 0xdd, 0x3c, 0xfb, 0xb4, 0x55, 0x3e, 0xa8,
                                  0x71, 0x81, 0x07, 0xfc, 0x04, 0x23, 0x21, 0x0d, 0xc9, 0x64, 0xf9,
                                  0xf4, 0x28, 0x06, 0x04, 0x80, 0x4e, 0xd2, 0x55, 0x2f, 0xa4};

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
  Digest digest{};
  return SHA256(bytes.data, bytes.size, digest.data()) != nullptr && digest == kFaceModelDigest;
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

// Where the face model is kept, and how it gets there.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "chaoscrypt/bytes.hpp"
#include "files/descriptor.hpp"

namespace chaoscrypt::detect {

inline constexpr const char* kFaceModelAddress =
    "https://huggingface.co/opencv/face_detection_yunet/resolve/main/face_detection_yunet_2023mar.onnx";
inline constexpr std::uint64_t kFaceModelBytes = 232589;
/// For whoever is about to download it.
inline constexpr const char* kFaceModelTerms =
    "YuNet is by Wei Wu, Hanyang Peng and Shiqi Yu, under the MIT licence. "
    "It was trained on WIDER FACE, whose own terms are non-commercial.";

/// The model is not in its folder, or is damaged. A download mends that, and the message names the command.
struct MissingModel : FileError {
  using FileError::FileError;
};

/// In the folder that CHAOSCRYPT_MODELS names, or else in the user's data folder. It need not exist.
std::string faceModelPath();
/// That path, once the file's SHA-256 has been checked; or a MissingModel.
std::string findFaceModel();
/// By its SHA-256.
bool isFaceModel(ByteSpan bytes);

/// Called about once a second or more often, with the bytes so far. It returns false to give up.
using DownloadProgress = std::function<bool(std::uint64_t bytes)>;

/// Checks the bytes, and only then puts them at faceModelPath(), which it returns. `source` is for messages.
std::string keepFaceModel(ByteSpan bytes, const std::string& source);
/// The same from an http, https or file address. It needs libcurl.
std::string downloadFaceModel(const std::string& address = kFaceModelAddress,
                              const DownloadProgress& progress = {});

}  // namespace chaoscrypt::detect
